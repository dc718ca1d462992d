"""Random conditions, in every name and operator of the language."""

import reference
from betverdict.betfile.conditions import parse_condition
from betverdict.errors import InputError

CARDS = {
    "draw": ["card1", "card2", "card3"],
    "baccarat": ["player1", "player2", "player3", "banker1", "banker2", "banker3"],
    "blackjack": ["player1", "player2", "player3", "up", "hole", "dealer3", "dealer4"],
}
HAND_NUMBERS = {
    "draw": [],
    "baccarat": [
        "player.total",
        "banker.total",
        "player.cards",
        "banker.cards",
        "player.first_two",
        "banker.first_two",
    ],
    "blackjack": ["player.total", "dealer.total", "dealer.cards"],
}
HAND_TESTS = {
    "draw": [],
    "baccarat": ["player.natural", "banker.natural"],
    "blackjack": [
        "player.blackjack",
        "dealer.blackjack",
        "dealer.bust",
        "player.soft",
        "same_suit(dealer)",
        "same_color(dealer)",
    ],
}


class Conditions:
    def __init__(self, game, rng):
        self.game, self.rng = game, rng

    def cards(self):
        return ", ".join(self.rng.sample(CARDS[self.game], self.rng.choice([2, 2, 3])))

    def card(self):
        return self.rng.choice(CARDS[self.game])

    def number(self, depth):
        pick = self.rng.choice
        simple = [f"{self.card()}.{pick(['rank', 'high', 'value'])}" for _ in range(3)]
        simple += [
            *HAND_NUMBERS[self.game],
            f"{pick(['blackjack_total' if self.game == 'baccarat' else 'total', 'pairs'])}({self.cards()})",
            str(self.rng.randint(-2, 14)),
        ]
        if depth == 0 or self.rng.random() < 0.6:
            return pick(simple)
        a, b = self.number(depth - 1), self.number(depth - 1)
        sums = [f"({a} {pick('+-*')} {b})", f"({a} % {pick([2, 3, -4])})", f"abs({a} - {b})"]
        return pick([*sums, f"{pick(['min', 'max'])}({a}, {b})", f"(({self.test(0)}) + ({self.test(0)}))"])

    def test(self, depth):
        """One that the reader does not take for a slip, as it takes `.value == 11`."""
        text = self.any_test(depth)
        try:
            parse_condition(text, self.game)
        except InputError as error:
            if "because a" not in str(error):
                raise
            return self.test(depth)
        return text

    def any_test(self, depth):
        pick = self.rng.choice
        if depth and self.rng.random() < 0.6:
            a, b = self.test(depth - 1), self.test(depth - 1)
            return pick([f"({a} and {b})", f"({a} or {b})", f"(not {a})"])
        a, b, c = (self.number(depth) for _ in range(3))
        compare = pick(["==", "!=", "<", "<=", ">", ">="])
        return pick(
            [
                *[f"{a} {compare} {b}"] * 3,
                f"{a} <= {b} {compare} {c}",
                f"{a} {pick(['in', 'not in'])} ({b}, 2, 7)",
                f"{pick(['same_rank', 'same_suit', 'same_color', 'straight'])}({self.cards()})",
                f"{self.card()}.suit {pick(['==', '!='])} {pick(reference.SUITS)}",
                f"{self.card()}.color == {pick(['red', 'black', self.card() + '.color'])}",
                *self.rng.sample(HAND_TESTS[self.game], min(1, len(HAND_TESTS[self.game]))),
            ]
        )


def is_uncertain(chances):
    return any(0 < chance < 1 for chance in chances)
