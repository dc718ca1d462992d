"""The oracle of a bet that is made after cards are shown. Its prices are for one bet offered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from betverdict.errors import InputError
from betverdict.games.game import NO_CARD
from betverdict.games.sights import Shows
from betverdict.games.states import States
from betverdict.model.cards import Card, Composition, Partition, refine
from betverdict.model.price import Price
from betverdict.oracle.expansion import Expansion
from betverdict.oracle.fast import fast_chances
from betverdict.oracle.fixed import FixedOracle
from betverdict.oracle.polynomial import Polynomial
from betverdict.oracle.program import Program, program_for
from betverdict.oracle.shown_compiler import ShownPolynomials
from betverdict.runtime.arrays import Floats


class NeverOfferedError(InputError):
    """These cards cannot bring an offer, so the bet has no price on them."""


@dataclass(frozen=True)
class ShownOracle(FixedOracle):
    """`polynomial` is that of the whole deal."""

    compiled: ShownPolynomials

    @cached_property
    def classes(self) -> Partition:
        return refine(self.polynomial.classes, *(each.classes for each in self.compiled.bets_left))

    @cached_property
    def groups(self) -> Sequence[tuple[Card, ...]]:
        return sorted({group for each in self.compiled.bets_left for group in each.used_groups})

    def price_unchecked(self, left: Composition) -> Price:
        return self._per_offer(
            self.polynomial, left, "offered_when: the bet is never offered from these cards"
        )

    def price_given(self, left: Composition, shown: Sequence[int]) -> Price:
        """`left` still holds the cards that are shown."""
        self.price_of(left)
        self._check_drawn(shown)
        (bet,) = self.compiled.bet_left(np.array(shown)[:, None])
        not_offered = "the bet is not offered on these cards"
        if bet < 0:
            raise InputError(not_offered)
        rest = tuple(count - shown.count(card) for card, count in enumerate(left))
        return self._per_offer(self.compiled.bets_left[bet], rest, not_offered)

    def _check_drawn(self, shown: Sequence[int]) -> None:
        slots, cards = self.game.timing.shown, np.full((len(self.game.slots), 1), NO_CARD, np.int8)
        cards[list(slots), 0] = shown
        for slot, card in sorted(zip(slots, shown, strict=True)):
            if np.any(self.game.card(slot, cards).absent) != (card == NO_CARD):
                cause = "is drawn, so give it" if card == NO_CARD else "is not drawn, so write - for it"
                raise InputError(f"with these cards {self.game.slots[slot]} {cause}")

    def _per_offer(self, polynomial: Polynomial, left: Composition, if_never: str) -> Price:
        *chances, offered = polynomial.probabilities(left)
        if not offered:
            raise NeverOfferedError(if_never)
        return Price(
            cards_left=sum(left),
            pays=self.pay_table.pays,
            probabilities=tuple(chance / offered for chance in chances),
            offered=offered,
            cards_read=polynomial.degree_within(left),
        )

    def chances(self, states: States) -> Floats:
        assert states.shown
        bet_of, left = (
            self.compiled.bet_left(states.shown.cards),
            states.left_in(self.compiled.bets_left[0].groups),
        )
        chances, order = np.zeros((len(self.pay_table.pays), len(states))), np.argsort(bet_of, kind="stable")
        bets, firsts = np.unique(bet_of[order], return_index=True)
        for bet, some in zip(bets, np.split(order, firsts[1:]), strict=False):
            joint = fast_chances(
                self.compiled.bets_left[bet], self._programs[bet], left[:, some], states.cards_left[some]
            )
            chances[:, some] = _given_the_offer(joint)
        return chances

    def fresh_evs(self, shown: Shows | None) -> Floats | float:
        assert shown
        return self._fresh_evs.take(self.compiled.bet_left(shown.cards))

    @cached_property
    def expansion(self) -> Expansion:
        """Expands the mean over the bets that may be left, each as likely as it is in a fresh shoe."""
        found = self._expanded(
            lambda states: self._ev_if_offered(np.tensordot(self._shares, self._joint(states), 1))
        )
        return replace(found, effects=np.nan_to_num(found.effects), together=np.nan_to_num(found.together))

    @cached_property
    def removal(self) -> Expansion:
        """A card's effect is NaN if the bet is never offered without it."""

        def evs(states: States) -> Floats:
            left = states.left_in(self.polynomial.groups)
            return self._ev_if_offered(fast_chances(self.polynomial, self.program, left, states.cards_left))

        return self._expanded(evs)

    def _ev_if_offered(self, joint: Floats) -> Floats:
        return np.where(joint[-1] > 0, self.evs(_given_the_offer(joint)), np.nan)

    def _joint(self, states: States) -> Floats:
        """Returns (bets left, outcomes and the offer, states)."""
        bets, left = self.compiled.bets_left, states.left_in(self.compiled.bets_left[0].groups)
        return np.array(
            [fast_chances(*each, left, states.cards_left) for each in zip(bets, self._programs, strict=True)]
        )

    @cached_property
    def _programs(self) -> list[Program]:
        return [program_for(each) for each in self.compiled.bets_left]

    @cached_property
    def _fresh_evs(self) -> Floats:
        fresh = States.of(self.shoe, self.classes, np.bincount(self.classes, self.shoe)[:, None])
        return self.evs(_given_the_offer(self._joint(fresh)[..., 0].T))

    @cached_property
    def _shares(self) -> Floats:
        """Returns how often each bet is left, near enough for an estimate."""
        compiled, weights = self.compiled, np.append(self.shoe, sum(self.shoe)) / sum(self.shoe)
        classes = np.unravel_index(compiled.showings, tuple(compiled.class_of[:, -1] + 1))
        chances = [
            np.bincount(class_of, weights)[own]
            for class_of, own in zip(compiled.class_of, classes, strict=True)
        ]
        return np.bincount(compiled.bet_left_by, np.prod(chances, axis=0))

    @property
    def returns(self) -> list[Fraction]:
        return [*super().returns, Fraction(0)]

    @property
    def has_formula(self) -> bool:
        return False

    def exported(self) -> dict[str, object]:
        """The whole deal, and each bet that may be left, has the offer as its last outcome."""
        compiled = self.compiled
        classes = np.transpose(np.unravel_index(compiled.showings, tuple(compiled.class_of[:, -1] + 1)))
        return {
            "kind": "shown",
            **self._rounds(),
            "cards": self.pay_table.shown.cards,
            "classOf": compiled.class_of.tolist(),
            "mayBeAbsent": (classes == compiled.class_of[:, NO_CARD]).any(axis=0).tolist(),
            "cases": {
                " ".join(map(str, each)): int(bet)
                for each, bet in zip(classes, compiled.bet_left_by, strict=True)
            },
            "groups": compiled.bets_left[0].groups,
            "wholeDeal": {"groups": self.polynomial.groups, "terms": self.polynomial.exported()},
            "bets": [each.exported() for each in compiled.bets_left],
            "sights": [vars(sight) for sight in self.game.timing.sights],
        }


def _given_the_offer(joint: Floats) -> Floats:
    return np.asarray(joint[:-1] / np.where(joint[-1] > 0, joint[-1], 1))
