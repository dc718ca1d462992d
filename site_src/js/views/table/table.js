// One felt, and four things to do on it.

import { find, findAll, onPress, pageData } from "../dom.js";
import { dealerLab } from "./lab.js";
import { atMyTable } from "./my-game.js";
import { play } from "./play.js";
import { practice } from "./practice.js";
import { Scene } from "./scene.js";
import { simulate } from "./simulate.js";
import { lastGame, Sitting } from "./sitting.js";

/** @import {TableGame} from "./sitting.js" */

/** @typedef {(panel: HTMLElement, game: TableGame, scene: Scene, sitting: Sitting) => {enter: () => void, leave: () => void}} Mode */

/** @param {HTMLElement} tool */
export async function blackjackTable(tool) {
  // The site's menu leads to its first table, from which a reader who has another goes on to that.
  const links = "isFirst" in tool.dataset && !location.search ? findAll(document, "#game a", HTMLAnchorElement) : [];
  const own =
    lastGame() !== pageData("game-data").id &&
    links.find(({ pathname }) => decodeURI(pathname).replace(/\/$/, "/index.html").endsWith(`/${lastGame()}`));
  if (own) return location.replace(own.href);
  const game = await atMyTable(pageData("game-data"), tool.dataset.resultsLink);
  openTable(tool, game, game.plans[Number(new URLSearchParams(location.search).get("plan") ?? NaN)]);
}

/**
 * @param {HTMLElement} tool
 * @param {TableGame} game
 * @param {TableGame["plans"][number]} [linked] the plan to sit down with
 */
export function openTable(tool, game, linked) {
  const [scene, sitting] = [new Scene(tool), new Sitting(game, linked)];
  const starts = Object.entries({ play, practice, simulate, lab: dealerLab });
  const modes = starts
    .filter(([name]) => tool.querySelector(`#${name}`))
    .map(([name, start]) => {
      const panel = find(tool, `#${name}`);
      return { panel, tab: find(tool, `.modes [aria-controls="${name}"]`), ...start(panel, game, scene, sitting) };
    });

  /** @param {string | null} name */
  function choose(name) {
    tool.dataset.mode = name ?? "";
    for (const { panel, tab, leave } of modes) {
      panel.hidden = panel.id !== name;
      tab.ariaPressed = String(!panel.hidden);
      if (panel.hidden) leave();
    }
    modes.find(({ panel }) => !panel.hidden)?.enter();
  }

  for (const control of findAll(tool, "button[aria-controls]")) {
    onPress(control, () => {
      choose(control.getAttribute("aria-controls"));
      find(tool, '.modes [aria-pressed="true"]').focus();
    });
  }
  choose("play");
}
