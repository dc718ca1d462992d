import assert from "node:assert/strict";
import { test } from "node:test";

import { countInWords, tagsInWords } from "../../site_src/js/core/count-words.js";

const CARDS = [...Array(52).keys()];
const SHOE = CARDS.map(() => 8);
const TENS = {
  statistic: "per-deck",
  tags: CARDS.map((card) => (card >= 36 ? -2 : 1)),
  start: 0,
  tallies: [],
  comparison: ">=",
  thresholds: [[0, 1.5, 0]],
  situations: [],
};

test("a count just short of its trigger does not print as the trigger", () => {
  const left = SHOE.map((count, card) => count - Number(card < 22 || card >= 40));
  const words = countInWords({ ...TENS, start: 13 }, SHOE, left);
  assert.equal(words, "The running count is +11, which comes to +1.497 a deck. The card bets at +1.5 or more.");
});

test("tags are named by rank, and by card where a rank is split", () => {
  const tags = TENS.tags.map((tag, card) => (card === 46 ? -6 : card < 28 ? 0 : tag));
  assert.equal(
    tagsInWords({ ...TENS, tags, start: -4 }, SHOE),
    "Start at −4, and count +1 for 8 9; −2 for 10 J Q♣ Q♦ Q♠ K; −6 for Q♥.",
  );
});

test("tallies are named by suit", () => {
  const tallies = [0, 1, 2, 3].map((suit) => CARDS.filter((card) => card % 4 === suit));
  const card = { ...TENS, statistic: "spread", tags: CARDS.map(() => 0), tallies };
  assert.equal(tagsInWords(card, SHOE), "Tally what is left of clubs; diamonds; hearts; spades.");
  assert.match(countInWords(card, SHOE, SHOE), /^The tallies are 104 \(clubs\), 104 \(diamonds\)/);
});
