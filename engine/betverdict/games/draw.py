"""The draw game: each round turns up the next few cards."""

from collections.abc import Hashable, Sequence

from betverdict.games.game import Game, Partial, Rounds, waits_for
from betverdict.model.cards import Composition
from betverdict.model.conditions import CARD_NAMES, CardFact, Expression, HandFact, last_draw_card
from betverdict.model.table import DrawRules, GameName
from betverdict.runtime.arrays import Cards, Integers
from betverdict.runtime.kernel import kernel


class Draw(Game):
    name: GameName = "draw"
    safe_depth = 0
    has_fixed_rounds = True

    def __init__(self, rules: DrawRules, conditions: Sequence[Expression], shown: Sequence[str] = ()) -> None:
        self.slots = CARD_NAMES["draw"][
            : last_draw_card(*conditions, *(CardFact(card, "rank") for card in shown))
        ]
        self.burn_per_round = rules.burn_per_round
        self.fewest_cards_per_round = rules.burn_per_round + rules.cards_per_round
        self.usual_cards_per_round = float(self.fewest_cards_per_round)

    @property
    def how_it_deals(self) -> Hashable:
        return self.slots, self.burn_per_round, self.fewest_cards_per_round

    def cards_needed(self, left: Composition) -> int:
        return max(self.fewest_cards_per_round, self.burn_per_round + len(self.slots))

    def card(self, slot: int, cards: Cards) -> Partial:
        return Partial(cards[slot], waits_for(cards, slot))

    def hand(self, fact: HandFact, cards: Cards) -> Partial:
        raise LookupError("the draw game has no hands")

    def slots_valued(self, name: str, fact: str) -> range:
        return range(0)

    def deal(self, shoes: Cards, first: Integers, rounds: Rounds) -> int:
        return _deal(shoes, first, self.burn_per_round, self.fewest_cards_per_round, rounds)


@kernel
def _deal(shoes: Cards, first: Integers, burn: int, cards_used: int, rounds: Rounds) -> int:
    size = shoes.shape[1]
    filled = 0
    for shoe in range(len(shoes)):
        for start in range(first[shoe], size - cards_used + 1, cards_used):
            rounds.shoe[filled] = shoe
            rounds.start[filled] = start
            for slot in range(min(len(rounds.cards), size - start - burn)):
                rounds.cards[slot, filled] = shoes[shoe, start + burn + slot]
            filled += 1
    return filled
