// One felt, and three things to do on it.

import { RAMPS } from "../../core/blackjack/simulation.js";
import { find, findAll, onPress, pageData, show } from "../dom.js";
import { dealerLab } from "./lab.js";
import { play } from "./play.js";
import { Scene } from "./scene.js";
import { simulate } from "./simulate.js";

/** @import {Game} from "../../core/blackjack/strategy.js" */

/** @typedef {(panel: HTMLElement, game: Game, scene: Scene) => {enter: () => void, leave: () => void}} Mode */

/** @param {HTMLElement} tool */
export function blackjackTable(tool) {
  const [game, scene] = [pageData("game-data"), new Scene(tool)];
  const modes = Object.entries({ play, simulate, lab: dealerLab }).map(([name, start]) => {
    const panel = find(tool, `#${name}`);
    return { panel, tab: find(tool, `[aria-controls="${name}"]`), ...start(panel, game, scene) };
  });

  /** @param {HTMLElement} chosen */
  function choose(chosen) {
    for (const { panel, tab, leave } of modes) {
      panel.hidden = tab !== chosen;
      tab.ariaPressed = String(tab === chosen);
      if (tab !== chosen) leave();
    }
    modes.find(({ tab }) => tab === chosen)?.enter();
  }

  for (const tab of findAll(tool, ".modes button")) onPress(tab, () => choose(tab));
  show(tool, { ramp: RAMPS["hi-lo"].join(", "), top: String(RAMPS["hi-lo"].length) });
  choose(modes[0].tab);
}
