"""A main game's plans: the file's own or, if it has none, the usual ones."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf

from betverdict.betfile.indices import require_allowed
from betverdict.betfile.plan_schema import PlanSection, SideBetSection
from betverdict.betfile.tags import parse_system
from betverdict.blackjack.model.plan import (
    FLAT,
    MOST_UNITS,
    UNITS_IN_A_STAKE,
    USUAL_INDICES,
    USUAL_SURRENDERS,
    Counting,
    Plan,
    Ramp,
    Risk,
    usual_spread,
)
from betverdict.blackjack.model.rules import MOST_HANDS, BlackjackRules
from betverdict.blackjack.model.side_bets import Reads
from betverdict.errors import InputError, all_or_faults, located, or_fault, suggestion
from betverdict.model.bet import Bet, NamedPlan, Wager
from betverdict.model.cards import blackjack_value
from betverdict.model.count_cards import TagCard, Trigger, Untriggered
from betverdict.model.systems import SYSTEMS
from betverdict.model.tags import tags_by_card

SideBetLoader = Callable[[SideBetSection], Bet]

FITTED = "fitted"
_OTHER_USUAL_SYSTEMS = ("KO", "Zen", "Halves")


def with_plans(sections: Sequence[PlanSection], wager: Wager, side_bet: SideBetLoader) -> Wager:
    """Beside a side bet that counts free bets, the game's chart must take every one."""
    plans = _plans(sections, wager, side_bet)
    for bet in (
        bet for plan in plans for bet in plan.side_bets if Reads.of(bet.pay_table.conditions).free_bets
    ):
        if not _rules(wager).free_bet:
            raise InputError(
                f"rules.free_bet: the side bet {bet.slug} counts free bets, and this game has none"
            )
        wager = replace(wager, table=replace(wager.table, rules=replace(_rules(wager), takes_free_bets=True)))
        return replace(wager, plans=_plans(sections, wager, side_bet))
    return replace(wager, plans=plans)


def _plans(sections: Sequence[PlanSection], wager: Wager, side_bet: SideBetLoader) -> tuple[NamedPlan, ...]:
    def plan(numbered: tuple[int, PlanSection]) -> NamedPlan:
        with located(f"plan.{numbered[0]}"):
            return _plan(numbered[1], wager, side_bet)

    for name, times in Counter(section.name for section in sections).items():
        if times > 1:
            raise InputError(f"plan: {times} plans are named {name!r}")
    if sections:
        return tuple(all_or_faults(map(or_fault(plan), enumerate(sections, start=1))))
    first, *others = (_plan(each, replace(wager, counts=()), side_bet) for each in _usual_plans(wager))
    return first, *(replace(each, is_brief=True) for each in others)


def held_to(most: Fraction, section: PlanSection) -> PlanSection:
    """Returns the plan with its bets in dollars cut down to a limit that is being tried."""
    unit = (section.ramp and section.ramp.unit) or section.unit or section.min_bet
    if not unit or unit > most or section.ruin:
        return section
    if not section.ramp:
        return section.model_copy(update={"spread": section.spread and min(section.spread, most // unit)})
    ramp, top = section.ramp.ramp, float(most / unit)
    held = ramp._replace(
        below=min(ramp.below, top), steps=tuple((count, min(bet, top)) for count, bet in ramp.steps)
    )
    return section.model_copy(update={"ramp": section.ramp._replace(ramp=held)})


def require_their_own_decks(plans: Sequence[NamedPlan], wager: Wager, decks_in_the_file: object) -> None:
    """A running count means something else in another shoe, so a plan's own counts do not carry over."""
    decks = wager.table.shoe.decks
    if not (decks and isinstance(decks_in_the_file, int)) or decks == decks_in_the_file:
        return
    for number, named in enumerate(plans, start=1):
        plan = named.plan
        names_counts = {
            "ramp": isinstance(plan.bets, Ramp) and plan.bets.steps,
            "indices": isinstance(plan.indices, tuple) and plan.indices,
            "sit_out_below": plan.sit_out_below is not None,
            "leave_below": plan.leave_below is not None,
        }
        keys = [key for key, does in names_counts.items() if does]
        if keys and not plan.counting.is_divided:
            raise InputError(
                f"plan.{number}: {named.count_name} is a running count, so the counts in its "
                f"{' and '.join(keys)} hold for the file's shoe.decks = {decks_in_the_file}, and not for "
                f"{decks}. To have them fitted for each shoe, write spread = 12 and indices = 18 instead. "
                f"To use your own, write them in a file with decks = {decks}"
            )


def _usual_plans(wager: Wager) -> list[PlanSection]:
    def usual(name: str, count: str, indices: int) -> PlanSection:
        return PlanSection(
            name=name, count=count, spread=usual_spread(wager.table.shoe.size), indices=indices
        )

    indices = USUAL_INDICES + USUAL_SURRENDERS * _rules(wager).has_surrender
    if _rules(wager).is_another_game:  # the well-known counts were made for ordinary blackjack
        fitted = usual("A count for this game", FITTED, indices)
        return [fitted, usual("Hi-Lo", "Hi-Lo", indices), usual("Hi-Lo, with no indices", "Hi-Lo", 0)]
    return [
        usual("Hi-Lo", "Hi-Lo", indices),
        usual("Hi-Lo, with no indices", "Hi-Lo", 0),
        *(usual(system, system, indices) for system in _OTHER_USUAL_SYSTEMS),
    ]


def _rules(wager: Wager) -> BlackjackRules:
    assert isinstance(wager.table.rules, BlackjackRules)
    return wager.table.rules


def _plan(section: PlanSection, wager: Wager, side_bet: SideBetLoader) -> NamedPlan:
    with located("count"):
        count_name, card = _count(section.count, wager)
    with located("indices"):
        written = section.indices
        indices = written if isinstance(written, int) else require_allowed(written, _rules(wager))
    with located("side_bets"):
        side_bets = tuple(map(side_bet, section.side_bets))
        if len({bet.slug for bet in side_bets}) < len(side_bets):
            raise InputError("names the same bet twice")
    if card.kind == "running-count" and section.depth != "exact":
        raise InputError(f"depth: {count_name} is a running count, and never goes by the depth")
    if section.side_count:
        _require_a_tag_for_tens(count_name, card)
    unit = _unit(section, wager)
    plan = Plan(
        Counting(card, section.depth, section.rounding, bool(section.side_count)),
        _risk(section, wager, unit) or section.spread or _ramp(section),
        indices,
        section.sit_out_below,
        _most_spots(section, _rules(wager)),
        section.leave_below,
        float(section.rounds_lost),
    )
    return NamedPlan(section.name, count_name, unit, plan, side_bets)


def _require_a_tag_for_tens(name: str, card: TagCard) -> None:
    if not card.tags:
        raise InputError("side_count: a fitted count is already fitted for betting, with a tag for the ace")
    tens = {tag for each, tag in enumerate(tags_by_card(card.tags)) if blackjack_value(each) == 10}
    if len(tens) > 1 or 0 in tens:
        raise InputError(
            f"side_count: an ace is worth the size of the ten's tag, and {name} has no one such tag"
        )


def _most_spots(section: PlanSection, rules: BlackjackRules) -> int:
    """Returns the most that a fitted ramp may use."""
    key, spots = (
        ("ramp", max(_ramp(section).spots_by_step)) if section.ramp else ("spots", section.spots or 1)
    )
    if (hands := spots + rules.seats - 1) > MOST_HANDS:
        raise InputError(
            f"{key}: {spots} spots and the other players of rules.seats = {rules.seats} make {hands} hands, "
            f"but a table has at most {MOST_HANDS}"
        )
    return min(section.spots or 1, section.spread or MOST_HANDS)


def _risk(section: PlanSection, wager: Wager, unit: float) -> Risk | None:
    if section.ruin is None:
        return None
    bankroll, most = wager.scenario.bankroll, float(wager.limits.max_bet or inf) / unit
    if bankroll is None:
        raise InputError("ruin: needs a bankroll; under [scenario], write one such as bankroll = 10000")
    if bankroll < unit:
        raise InputError(f"min_bet: ${unit:,.12g} is more than the whole bankroll of ${bankroll:,.12g}")
    return Risk(float(section.ruin) / 100, bankroll, unit, min(most, MOST_UNITS), section.spread or inf)


def _count(name: str, wager: Wager) -> tuple[str, TagCard]:
    """The file's own count of that name comes before a system."""
    own = {count.name: count.cards[0] for count in wager.counts}
    if name in own:
        card = given.card if isinstance(given := own[name], Untriggered) else given
        if not isinstance(card, TagCard):
            raise InputError(f"{name!r} has no tags, and a plan needs them")
        return name, card.model_copy(update={"trigger": Trigger(threshold=0)})
    if name.strip().lower() == FITTED:
        return "a fitted count", TagCard(kind="true-count", tags={}, trigger=Trigger(threshold=0))
    try:
        system = parse_system(name)
    except InputError:
        hint = suggestion(name, dict.fromkeys([*own, *SYSTEMS, FITTED]))
        raise InputError(f"{name!r} is neither a system nor a count of this file; {hint}") from None
    return system, SYSTEMS[system].card(wager.table.shoe)


def _ramp(section: PlanSection) -> Ramp:
    return section.ramp.ramp if section.ramp else FLAT


def _unit(section: PlanSection, wager: Wager) -> float:
    top, most = section.spread or max(1, *_ramp(section).units), wager.limits.max_bet
    key, unit = ("ramp", section.ramp.unit) if section.ramp and section.ramp.unit else ("unit", section.unit)
    if least := section.min_bet:
        key, unit = (key, unit) if unit else ("min_bet", least)
        top = 1 if section.ruin else top  # its ramp is fitted to the limit
        if (smallest := float(unit) * min(filter(None, _ramp(section).units), default=1)) < float(least):
            raise InputError(f"{key}: makes a bet of ${smallest:,g}, which is less than min_bet")
    if unit is None:
        usual = wager.scenario.stake / UNITS_IN_A_STAKE
        return min(usual, float(most // top or most / top)) if most else usual
    if most and round(float(unit * top), 6) > float(most):
        raise InputError(f"{key}: makes a top bet of ${float(unit * top):,g}, which passes limits.max_bet")
    return float(unit)
