"""Effects of removal, and how much of the EV's movement they account for."""

from collections.abc import Sequence

import numpy as np

from betverdict.counts.sample import Sample
from betverdict.counts.tag_space import rank_means
from betverdict.counts.tallies import pair_chance, rank_tallies, suit_tallies, tallied
from betverdict.games.states import States
from betverdict.model.cards import DECK, RANKS, Composition, rank_of
from betverdict.model.count_cards import CountCard, Scorecard, TagCard
from betverdict.model.findings import Explained
from betverdict.model.tags import Tag, tags_by_card, tags_for
from betverdict.oracle.expansion import Expansion
from betverdict.runtime.arrays import Floats
from betverdict.simulate.surveyed import WeightedRounds

_SURVEY_ROUNDING = 2e-7  # of a return, from chances in single precision
_DIGITS = 13  # past these a float effect is rounding, which would make like cards differ


def card_effects(expansion: Expansion, shoe: Composition) -> Floats:
    """Returns, for each of the 52 cards, the EV with one such card gone, minus the fresh shoe's."""
    return np.where(shoe, expansion.effects[list(expansion.classes)].round(_DIGITS), 0) + 0.0


def effects_by_rank(effects: Floats, shoe: Composition) -> dict[str, float]:
    means = rank_means(effects, shoe) + 0.0
    return {RANKS[rank_of(card) - 1]: means[card] for card in DECK if shoe[card]}


def effects_as_tags(effects: Floats, shoe: Composition) -> dict[str, Tag]:
    return tags_for(effects.round(_DIGITS - 2).tolist(), shoe)


def betting_correlation(
    cards: Sequence[CountCard | None], effects: Floats, shoe: Composition
) -> float | None:
    """Returns the correlation of a count's tags with the effects of removal, over the cards of the shoe."""
    if len(cards) > 1 or not isinstance(cards[0], TagCard | Scorecard) or not effects.any():
        return None
    tags = np.repeat(tags_by_card(cards[0].tags), shoe)
    return float(np.corrcoef(tags, np.repeat(effects, shoe))[0, 1]) if np.ptp(tags) else None


def explain(
    rounds: WeightedRounds, sample: Sample, expansion: Expansion, fresh_evs: Floats | float
) -> Explained | None:
    """Returns each part's share of the EV's variance. The parts are uncorrelated, so the shares add up."""
    shoe, states, moves = sample.shoe, sample.states, sample.evs - expansion.ev
    if states.shown:
        moves = rounds.centred(sample.evs)
    rounding = _SURVEY_ROUNDING * np.abs(1 + sample.evs) if rounds.shoes else 1e-10
    if (np.abs(moves) <= rounding).all():
        return None
    first_order, second_order = expansion.first_order(states), expansion.second_order(states)
    by_rank = rank_means(card_effects(expansion, shoe), shoe)
    ranks = states.running_count(by_rank) * (sum(shoe) - 1) / states.cards_left
    parts = {"ranks": ranks, "suits": first_order - ranks, "second_order": second_order}
    parts["higher_order"] = moves - first_order - second_order
    parts = {name: part * (np.abs(part) > rounding + 1e-9) for name, part in parts.items()}
    tallies = {
        "suit_imbalance": suit_tallies(expansion.classes, shoe),
        "pairs": rank_tallies(expansion.classes, shoe),
    }
    excesses = {name: _excess_of_pairs(states, each) for name, each in tallies.items()}
    if states.shown:
        products = _in_turn(rounds, moves, np.broadcast_to(fresh_evs, moves.shape), parts, excesses)
    else:
        products = {name: part * moves for name, part in parts.items()}
        products |= {name: rounds.explained_by(each, moves - first_order) for name, each in excesses.items()}
    return Explained(**{name: rounds.ratio(product, moves**2) for name, product in products.items()})


def _in_turn(
    rounds: WeightedRounds,
    moves: Floats,
    fresh_evs: Floats,
    parts: dict[str, Floats],
    excesses: dict[str, Floats],
) -> dict[str, Floats]:
    """Shown cards tie the parts together, so each gets what it explains of what those before it leave."""
    left, products = moves - rounds.best_multiple(rounds.centred(fresh_evs), moves), {}
    for name in ("ranks", "suits", "second_order"):
        part = rounds.centred(parts[name])
        products[name], fitted = rounds.explained_by(part, left), rounds.best_multiple(part, left)
        left = left - fitted
    products["higher_order"] = moves**2 - sum(products.values())
    return products | {
        name: rounds.explained_by(rounds.centred(each), fitted) for name, each in excesses.items()
    }


def _excess_of_pairs(states: States, tallies: dict[str, int]) -> Floats:
    if not tallies:
        return np.zeros(len(states))
    fresh = np.array([*tallies.values()])[:, None]
    return np.asarray(pair_chance(tallied(states, tallies)) - pair_chance(fresh))
