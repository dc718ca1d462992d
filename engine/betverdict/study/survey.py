"""The second stage: the fitting states, and each outcome's chance in each. It reads no pay."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from betverdict.errors import InputError
from betverdict.games.game import Game
from betverdict.games.sights import Shows
from betverdict.games.states import States
from betverdict.model.cards import Partition
from betverdict.model.table import Shoe, Table
from betverdict.oracle.protocol import Oracle
from betverdict.runtime.arrays import Floats, Indexes, Mask, Numbers
from betverdict.runtime.recent import Recent
from betverdict.runtime.sampling import pick, rate_for
from betverdict.simulate.batches import Batches
from betverdict.simulate.enumeration import can_enumerate, enumerate_states
from betverdict.simulate.surveyed import Survey
from betverdict.study.stages import Key, Stages

FITTING_ROUNDS = 1_600_000
_BRIEF_ONE_IN = 3
_SHARE_KEPT = 0.22
_SHALLOW_INTEREST = 0.15
_STATES_AT_A_TIME = 30_000
_DEALT = Recent(most_bytes=60_000_000)
_CARDS_FOR_ONE_SEAT = 4  # with the dealer's

Only = Callable[[States], Mask]


def fitting_shoes(shoe: Shoe, game: Game, seed: int, brief: bool = False) -> Batches:
    """A brief study takes the first few batches."""
    every = Batches.of_rounds(shoe, game, seed, "fit", FITTING_ROUNDS)
    first_few = every.shoes_per_batch * max(1, len(every.indexes) // _BRIEF_ONE_IN)
    return replace(every, shoes=min(every.shoes, first_few)) if brief else every


def survey(
    table: Table,
    compiled: Key,
    oracle: Oracle,
    classes: Partition,
    seed: int,
    stages: Stages,
    brief: bool = False,
) -> tuple[Key, Survey]:
    """Only the chances are cached, as the states take less time to deal again than to read back."""
    shoe, key = table.shoe, Key.of(__name__, compiled, table, seed, FITTING_ROUNDS, brief)
    if can_enumerate(shoe, oracle.game, classes):
        every = enumerate_states(shoe, oracle.game, classes)
        played = every.offered & (every.reach > shoe.cards_behind_cut)
        states = _unless_empty(every.states.subset(played), shoe, oracle.game, seed)
        shoe_of, places = np.zeros(len(states), np.int64), (every.reach[played], every.numbers[played])
        return key, Survey(every.chances[played], shoe_of, None, states, oracle.chances(states), *places)

    batches = fitting_shoes(shoe, oracle.game, seed, brief)
    found = _dealt(batches, classes, stages)
    states, shoe_of = _unless_empty(found.states, shoe, oracle.game, seed), found.shoe_of

    # A brief study's states are cached apart from the rest, so that every pay table shares them.
    in_brief = np.searchsorted(shoe_of, fitting_shoes(shoe, oracle.game, seed, brief=True).shoes)
    parts = [
        stages.array(
            key._replace(reads=(*key.reads[:-1], part)), partial(_chances, oracle, states, some, stages)
        )
        for part, some in enumerate(np.split(np.arange(len(states)), [in_brief]))
        if len(some)
    ]
    return key, replace(found, chances=np.hstack(parts))


def survey_again(fitted: Survey, shoe: Shoe, oracle: Oracle, seed: int, stages: Stages) -> Survey:
    """Returns the same survey of as many fresh shoes.

    Every state of a small shoe has no luck in it, and serves twice.
    """
    if fitted.shoes is None:
        return fitted
    found = _dealt(Batches(shoe, oracle.game, seed, "replay", fitted.shoes), fitted.states.classes, stages)
    return replace(found, chances=_chances(oracle, found.states, np.arange(len(found.states)), stages))


def longer_survey(
    fitted: Survey,
    shoe: Shoe,
    oracle: Oracle,
    seed: int,
    stages: Stages,
    times: int,
    only: Only,
) -> Survey:
    """Returns the same survey of so many times as many other shoes, with `only` some of their states."""
    if fitted.shoes is None:
        return fitted
    batches = Batches(shoe, oracle.game, seed, "longer look", times * fitted.shoes)
    found = _deal(batches, fitted.states.classes, stages, only)
    return replace(found, chances=_chances(oracle, found.states, np.arange(len(found.states)), stages))


def _dealt(batches: Batches, classes: Partition, stages: Stages) -> Survey:
    """Returns the survey with no chances yet.

    Other pay tables, and then the bet's defences, want the same.
    """
    game = batches.game
    which = game.how_it_deals, game.timing, game.safe_depth, game.cards_needed(batches.shoe.cards)
    key = repr((batches.shoe, batches.seed, batches.purpose, batches.shoes, classes, which))
    return _DEALT.fetch(key, partial(_deal, batches, classes, stages), Survey.arrays)


def _deal(batches: Batches, classes: Partition, stages: Stages, only: Only | None = None) -> Survey:
    dealt = stages.workers.map("dealing", partial(_kept_rounds, batches, classes, only), batches.indexes)
    unseen, cards, weights, shoe_of, reach, numbers = map(np.hstack, zip(*dealt, strict=True))
    shown = Shows(cards, batches.game.timing.sights) if len(cards) else None
    states = States.of(batches.shoe.cards, classes, unseen, shown)
    return Survey(weights, shoe_of, batches.shoes, states, np.empty(0), reach, numbers)


def _chances(oracle: Oracle, states: States, some: Indexes, stages: Stages) -> Floats:
    parts = np.array_split(some, 1 + len(some) // _STATES_AT_A_TIME)
    found = stages.workers.nearby.map("pricing", lambda part: oracle.chances(states.take(part)), parts)
    return np.hstack(list(found), dtype=np.float32)


def _kept_rounds(batches: Batches, classes: Partition, only: Only | None, index: int) -> tuple[Numbers, ...]:
    """Early rounds differ little from each other, so rounds are kept in proportion to their variance."""
    dealt, size = batches.deal(index), batches.shoe.size
    offers = np.flatnonzero(dealt.offered & dealt.played)
    interest = size / dealt.undealt[offers] - 1 + _SHALLOW_INTEREST
    # A short shoe has few states to spare.
    wanted = max(_SHARE_KEPT * np.count_nonzero(dealt.played), 2 * len(dealt.stacks))
    chances = np.minimum(1, interest * rate_for(interest, wanted))
    picked = pick(chances, dealt.rounds.shoe[offers], batches.random(index, "surveyed rounds"))
    kept, weights = offers[picked], 1 / (batches.shoes * chances[picked])
    states = dealt.states(classes, kept)
    if only:
        some = only(states)
        states, kept, weights = states.subset(some), kept[some], weights[some]
    return (
        states.unseen,
        dealt.rounds.cards[list(batches.game.timing.shown)][:, kept],
        weights,
        dealt.rounds.shoe[kept].astype(np.int64) + index * batches.shoes_per_batch,
        dealt.reach[kept],
        dealt.numbers[kept],
    )


def _unless_empty(states: States, shoe: Shoe, game: Game, seed: int) -> States:
    if not len(states):
        raise InputError(_why_no_round_is_priced(fitting_shoes(shoe, game, seed)))
    return states


def _why_no_round_is_priced(batches: Batches) -> str:
    shoe, game, dealt = batches.shoe, batches.game, batches.deal(0)
    if game.timing.offered_when and (dealt.played & dealt.has_price).any():
        return (
            f"offered_when: the offer is too rare to study, as it came on no round of {batches.shoes:,} "
            "shoes; widen the condition, or use the price command, which is exact"
        )
    if dealt.has_price.any() or shoe.size <= shoe.cards_behind_cut:
        return (
            f"shoe: no round of this bet is dealt from {shoe.size} cards with {shoe.cards_behind_cut} behind "
            "the cut; add cards, or lower cards_behind_cut or burn"
        )
    needed = game.cards_needed(shoe.cards)
    why = (
        "as a reserve for the draws of every seat"
        if game.safe_depth > needed
        else "to be sure of settling it"
    )
    cures = ["add cards", *["lower burn"] * bool(shoe.burn)]
    if game.name == "blackjack" and game.fewest_cards_per_round > _CARDS_FOR_ONE_SEAT:
        cures.append("lower rules.seats")
    return (
        f"shoe: this bet is priced only with {max(needed, game.safe_depth)} cards undealt, {why}, "
        f"and no round from these {shoe.size} cards starts with that many; {', or '.join(cures)}"
    )
