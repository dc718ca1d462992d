// Reads games from its input, and prints how the browser's code plays their shoes and prices their hands.

import { readFileSync } from "node:fs";

import { handEvs } from "../../site_src/js/core/blackjack/hand-evs.js";
import { Round } from "../../site_src/js/core/blackjack/round.js";
import { Shoe } from "../../site_src/js/core/blackjack/shoe.js";
import { Strategy } from "../../site_src/js/core/blackjack/strategy.js";
import { IN_ORDER } from "./games.js";

const { game, stacks, hands } = JSON.parse(readFileSync(0, "utf8"));
const strategy = new Strategy(game);

function rounds(stack) {
  const [round, played] = [new Round(new Shoe(stack, IN_ORDER), game.rules), []];
  while (round.shoe.left >= 4) {
    const start = round.shoe.dealt;
    round.deal();
    strategy.playOut(round);
    if (round.shoe.left >= 0) played.push([start, round.result]); // the engine has no round that runs out
  }
  return played;
}

function prices({ stack, before, plays }) {
  const round = new Round(new Shoe(stack, IN_ORDER), game.rules);
  round.deal();
  if (round.phase === "insurance") round.play("decline");
  if (before.length && round.phase === "early surrender") round.play("decline");
  for (const play of before) round.play(play);
  if (!round.isLive) return null;
  const evOf = handEvs(round, [...stack.slice(round.shoe.dealt), ...round.hidden]);
  return Object.fromEntries(plays.map((play) => [play, evOf(play)]));
}

console.log(JSON.stringify({ rounds: stacks.map(rounds), prices: hands.map(prices) }));
