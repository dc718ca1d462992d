import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { Shoe } from "../../site_src/js/core/blackjack/shoe.js";

const nearby = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Strategy comes from the Python analyser here, as it does on the site. */
export const gamesWith = (...rules) =>
  JSON.parse(execFileSync(nearby("../../.venv/bin/python"), [nearby("games.py"), ...rules], { maxBuffer: 1e8 }));

export const cardsIn = (text) => text.split(" ").map((rank) => 4 * "A23456789TJQK".indexOf(rank));

export const IN_ORDER = { below: () => 0 };

export const stacked = (text) => new Shoe(cardsIn(text), IN_ORDER);
