// The buttons for a hand, and their keys.

import { FLAGS } from "../../core/blackjack/rules.js";
import { button, enable, find, findAll, onPress } from "../dom.js";

/** @import {Choice, Round} from "../../core/blackjack/round.js" */

export const DOUBLE_TAP_MS = 500;
const SAME_BUTTON_MS = 300; // two hits that are both meant can come within DOUBLE_TAP_MS
const FINGER_PX = 20;

/**
 * A double tap acts once. The answer to a question brings other buttons under the finger, and it must not press those either.
 * @param {HTMLElement} controls
 */
function ignoreSecondTaps(controls) {
  /** @type {{x: number, y: number, time: number, control: Element | null} | undefined} */
  let last;
  controls.addEventListener(
    "click",
    (event) => {
      if (!event.detail) return; // a key
      const tap = {
        x: event.clientX,
        y: event.clientY,
        time: performance.now(),
        control: /** @type {Element} */ (event.target).closest("button"),
      };
      const isSecond =
        last && tap.time - last.time < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER_PX;
      const isOneGesture = event.detail > 1 || ("pointerType" in event && event.pointerType === "touch");
      const isRepeat = isOneGesture && last && tap.time - last.time < SAME_BUTTON_MS;
      if (isSecond && (tap.control !== last?.control || isRepeat)) event.stopPropagation();
      else last = tap;
    },
    { capture: true },
  );
}

/**
 * @param {HTMLElement} panel
 * @param {(choice: Choice) => void} choose
 * @returns {(round: Round | undefined, may: (choice: Choice) => boolean) => void} sets the buttons
 */
export function handControls(panel, choose) {
  const choices = /** @type {Choice[]} */ ([...Object.keys(FLAGS), "insure", "decline"]).filter((name) =>
    panel.querySelector(`[name="${name}"]`),
  );
  for (const choice of choices) onPress(button(panel, choice), () => choose(choice));
  ignoreSecondTaps(find(panel, ".controls"));
  addEventListener("keydown", (event) => {
    if (panel.hidden) return;
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    // The menus of this panel have a few entries each, but those elsewhere need their letters.
    if (event.target instanceof HTMLSelectElement && !panel.contains(event.target)) return;
    const control = findAll(panel, "[aria-keyshortcuts]").find(
      (each) => each.getAttribute("aria-keyshortcuts") === event.key.toUpperCase(),
    );
    if (!control) return;
    event.preventDefault();
    control.click();
  });
  return (round, may) => {
    const [phase, free] = [round?.phase, round?.isLive ? round.rules.player.free[round.hand.state] & round.allowed : 0];
    find(button(panel, "double"), "span").textContent = free & FLAGS.double ? "Free double" : "Double";
    find(button(panel, "split"), "span").textContent = free & FLAGS.split ? "Free split" : "Split";
    for (const choice of choices) enable(button(panel, choice), may(choice));
    const isAsked = phase === "insurance" || phase === "early surrender";
    for (const control of findAll(panel, "[data-unless-asked]")) control.hidden = isAsked;
    button(panel, "insure").hidden = phase !== "insurance";
    button(panel, "decline").hidden = !isAsked;
    // A doubled hand cannot surrender, so a rescue takes that button's place.
    const rescues = phase === "playing" && Boolean(round && round.allowed & FLAGS.rescue);
    for (const control of findAll(panel, '[name="rescue"]')) control.hidden = !rescues;
    button(panel, "surrender").hidden =
      rescues || phase === "insurance" || !("isAllowed" in button(panel, "surrender").dataset);
    find(button(panel, "decline"), "span").textContent = phase === "insurance" ? "No insurance" : "Play on";
  };
}

/**
 * A button that has just gone off or away would leave the keyboard nowhere.
 * @param {() => void} change
 * @param {() => HTMLElement} fallback
 */
export function keepingFocus(change, fallback) {
  const hadFocus = document.activeElement?.closest(".controls");
  change();
  const focused = document.activeElement;
  if (hadFocus && !(focused?.matches('button[aria-disabled="false"]') && !focused.closest("[hidden]")))
    fallback().focus({ preventScroll: true });
}
