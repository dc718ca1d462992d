"""Effects of removal, and how much of the EV's movement they account for."""

from fractions import Fraction

import numpy as np

from betverdict.counts.tag_space import rank_means
from betverdict.counts.tallies import pair_chance, rank_tallies, suit_tallies, tallied
from betverdict.errors import InputError
from betverdict.games.game import Array
from betverdict.games.states import States, class_counts
from betverdict.model.cards import DECK, RANKS, Composition, cards_of_rank, members, rank_of
from betverdict.model.findings import Explained
from betverdict.oracle.bet_oracle import Oracle
from betverdict.study.survey import Survey

_DIGITS = 13  # past these a float effect is rounding, which would make like cards differ


def card_effects(oracle: Oracle, shoe: Composition) -> Array:
    """For each of the 52 cards, the EV with one such card gone, minus the fresh shoe's."""
    if sum(shoe) <= max(1, oracle.polynomial.degree_within(shoe)):
        raise InputError(
            f"shoe: {sum(shoe)} cards leave nothing to count; this bet needs them all for one round"
        )
    one_gone = np.eye(max(oracle.classes) + 1, dtype=int)
    effects: Array = _changes(oracle, shoe, one_gone)[list(oracle.classes)].round(_DIGITS) * (
        np.array(shoe) > 0
    )
    return effects + 0.0


def _changes(oracle: Oracle, shoe: Composition, gone: Array) -> Array:
    """The change in EV for each row of `gone[case, class]`, or 0 where the shoe lacks those cards."""
    fresh = class_counts(shoe, oracle.classes)
    possible = (gone <= fresh).all(axis=1, keepdims=True)
    evs = oracle.evs(States.of(shoe, oracle.classes, np.vstack([fresh, fresh - gone * possible]).T))
    changes: Array = evs[1:] - evs[0]
    return changes


def effects_by_rank(effects: Array, shoe: Composition) -> dict[str, float]:
    means = rank_means(effects, shoe) + 0.0
    return {RANKS[rank_of(card) - 1]: means[card] for card in DECK if shoe[card]}


def exact_effects_by_rank(oracle: Oracle, shoe: Composition) -> dict[str, Fraction]:
    def ev_without(gone: int) -> Fraction:
        return oracle.price_unchecked(tuple(count - (card == gone) for card, count in enumerate(shoe))).ev

    effects = {}
    for rank, name in enumerate(RANKS, start=1):
        if cards := {card: shoe[card] for card in cards_of_rank(rank) if shoe[card]}:
            mean = sum((count * ev_without(card) for card, count in cards.items()), Fraction()) / sum(
                cards.values()
            )
            effects[name] = mean - oracle.price(shoe).ev
    return effects


def explain(survey: Survey, oracle: Oracle, effects: Array) -> Explained | None:
    """Splits the EV's variance by Hoeffding's decomposition, whose parts are uncorrelated at each depth."""
    sample = survey.sample
    shoe, states, size = sample.shoe, sample.states, sum(sample.shoe)
    moves = sample.evs - float(oracle.price(shoe).ev)
    if np.abs(moves).max() < 1e-10:
        return None
    first_order = states.running_count(effects) * (size - 1) / states.cards_left
    ranks = states.running_count(rank_means(effects, shoe)) * (size - 1) / states.cards_left
    second_order = _second_order(oracle, states, shoe)

    def best_multiple_of_pair_chance(tallies: dict[str, int]) -> Array:
        if not tallies:
            return np.zeros(len(moves))
        excess = pair_chance(tallied(states, tallies)) - pair_chance(np.array([*tallies.values()])[:, None])
        slope = (sample.weights * excess) @ (moves - first_order) / ((sample.weights * excess) @ excess or 1)
        return np.asarray(slope * excess)

    parts = {
        "ranks": ranks,
        "suits": first_order - ranks,
        "second_order": second_order,
        "higher_order": moves - first_order - second_order,
    }
    products = {name: part.round(10) * moves for name, part in parts.items()}
    products["suit_imbalance"] = best_multiple_of_pair_chance(suit_tallies(oracle.classes, shoe)) ** 2
    products["pairs"] = best_multiple_of_pair_chance(rank_tallies(oracle.classes, shoe)) ** 2
    return Explained(**{name: survey.ratio(product, moves**2) for name, product in products.items()})


def _second_order(oracle: Oracle, states: States, shoe: Composition) -> Array:
    """What pairs of cards seen do together beyond their own effects, scaled to each depth."""
    size, fresh = sum(shoe), class_counts(shoe, oracle.classes)
    if size - 2 < max(1, oracle.polynomial.degree_within(shoe)):
        return np.zeros(len(states))
    one_gone = np.eye(len(fresh), dtype=int)
    alone = _changes(oracle, shoe, one_gone)
    both = _changes(oracle, shoe, (one_gone[:, None] + one_gone).reshape(-1, len(fresh))).reshape(
        one_gone.shape
    )
    together = both - (alone[:, None] + alone) * (size - 1) / (size - 2)

    left = states.left_in(members(oracle.classes))
    sums = []
    for some in np.array_split(left, len(states) // 10_000 + 1, axis=1):
        seen = (fresh[:, None] - some).astype(float)
        sums.append(((together @ seen - together.diagonal()[:, None]) * seen).sum(axis=0) / 2)
    depth = states.cards_left
    return np.asarray(np.concatenate(sums) * (size - 2) * (size - 3) / np.maximum(1, depth * (depth - 1)))
