"""A file that names bets to be played together."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from betverdict.betfile.common import published_in, refuse_twin_counts, scenario_of
from betverdict.betfile.schema import CombinedCountSection, CombinedFile
from betverdict.betfile.stakes import joint_stake
from betverdict.errors import InputError, located, suggestion
from betverdict.model.bet import Bet, Combination, GivenCount
from betverdict.model.pays import Limits
from betverdict.model.table import BaccaratRules, Table


def combination_of(
    file: CombinedFile, bets: Sequence[Bet], slug: str, text: str, as_written: bool
) -> Combination:
    first = bets[0]
    if len(set(file.combine)) < len(bets):
        raise InputError("combine: names the same bet twice")
    for bet in bets:
        if differences := _differences(first, bet):
            raise InputError(
                f"combine: {first.slug} and {bet.slug} are not dealt at the same table; "
                f"they differ in {', '.join(differences)}"
            )
    for number, figure in enumerate(file.published, start=1):
        if figure.house_edge is not None:
            raise InputError(f"published.{number}.house_edge: belongs in the file of the bet that has it")
        if figure.pay_table is not None:
            raise InputError(f"published.{number}.pay_table: bets are combined at their standard pay tables")
    refuse_twin_counts(file.count)
    counts = []
    for number, section in enumerate(file.count, start=1):
        with located(f"count.{number}.counts"):
            counts.append(_joint_count(section, bets))
    scenario = replace(
        scenario_of(file.scenario, first.scenario), stake=joint_stake(file.scenario.stake, bets)
    )
    return Combination(
        slug=slug,
        name=file.name,
        summary=file.summary,
        table=_common_table(bets),
        bets=tuple(bets),
        published=published_in(file.published, file.count, first.table.shoe) if as_written else (),
        counts=tuple(counts),
        scenario=scenario,
        text=text,
        other_names=tuple(file.other_names),
        family=file.family,
        limits=Limits(max_bet=min((bet.limits.max_bet for bet in bets if bet.limits.max_bet), default=None)),
    )


def _common_table(bets: Sequence[Bet]) -> Table:
    """A baccarat bet that names no variant of the game may be dealt beside one that does."""
    return next((bet.table for bet in bets if bet.table.rules != BaccaratRules()), bets[0].table)


def _differences(one: Bet, other: Bet) -> list[str]:
    if one.table.game != other.table.game:
        return ["game"]
    ours, theirs = asdict(one.table), asdict(other.table)
    keys = [
        (part, key)
        for part in ("shoe", "rules")
        for key in ours[part]
        if ours[part][key] != theirs[part][key] and key not in ("variant", "takes_free_bets")
    ]
    names = [f"{part}.{'without' if key == 'removed' else key}" for part, key in keys]
    return names + ["limits.last_round"] * (one.table.last_round != other.table.last_round)


def _joint_count(section: CombinedCountSection, bets: Sequence[Bet]) -> GivenCount:
    if len(section.counts) != len(bets):
        raise InputError(f"must name {len(bets)} counts: one from each bet's file, in the order of combine")
    cards = []
    for name, bet in zip(section.counts, bets, strict=True):
        known = {count.name: count.cards[0] for count in bet.counts}
        if name not in known:
            hint = suggestion(name, known) if known else "it has none"
            raise InputError(f"{bet.slug} has no count named {name!r}; {hint}")
        cards.append(known[name])
    return GivenCount(section.name, tuple(cards))
