"""Defences and designs, in words."""

from fractions import Fraction

from betverdict.model.bet import Bet, BetFile
from betverdict.model.design import Design, DesignedTable
from betverdict.model.exposure import Exposure
from betverdict.model.record import Estimate
from betverdict.text import figures
from betverdict.text.plan_text import bets
from betverdict.text.sentences import why_not_known
from betverdict.verdict.protection import LEVERS, Lever, Measure, Protection
from betverdict.verdict.study import Study

LEVER_NAMES: dict[Lever, str] = {
    "cut": "The cut",
    "last_round": "Closing early",
    "max_bet": "Maximum bet",
    "main_bet": "Main bet",
    "pays": "One pay",
}


def what_to_do(measure: Measure, file: BetFile) -> str:
    value, shoe = measure.value, file.table.shoe
    match measure.lever:
        case "cut":
            dealt, cards = figures.percent(1 - value / shoe.size, 0), figures.counted(int(value), "card")
            return f"Deal {dealt} of the shoe, with {cards} behind the cut"
        case "last_round":
            return f"Close the bet after round {value:.0f} of each shoe"
        case "max_bet":
            return f"Limit the bet to {figures.money(value)}"
        case "main_bet":
            return f"Require a main bet of {figures.money(value)} on every round"
    assert isinstance(file, Bet)
    outcome = file.outcomes[(measure.outcome or 1) - 1]
    line = f" on “{outcome.name}”" * (len(file.outcomes) > 1)
    now = outcome.written if isinstance(outcome.written, Fraction) else outcome.pays
    return f"Pay {figures.odds(Fraction(str(value)))}{line}, not {figures.odds(now)}"


def hourly(result: Estimate) -> str:
    """A counter who would lose does not play."""
    return figures.dollars(result) if result.value > 0 else "nothing"


def has_house_edge(study: Study) -> bool:
    """Without one, there is no revenue of which a defence could cost a share."""
    return study.ev < 0


def _who(file: BetFile, study: Study) -> str:
    stake = figures.money(file.scenario.stake)
    if file.plans:
        seated = f"a seated counter with bets of {bets(study.plans[0])}"
        return f"A back-counter at {stake} a bet, or {seated},"
    if study.team:
        return f"At {stake} a bet, a team with a count for each of the cards shown"
    return f"At {stake} a bet, a counter" + " who makes the main bet anyway" * bool(
        study.verdict.needs_no_count and file.scenario.main_bet
    )


def standing(protected: Protection, file: BetFile, study: Study) -> str:
    who, target, won = _who(file, study), figures.money(protected.target), protected.counter_per_hour
    if protected.is_safe is None:
        return f"It is not known whether this bet needs a defence. {why_not_known(study)}"
    if won is None:
        return "We found no winning count that one person can keep, so the bet needs no defence against one."
    if won.value <= 0 and protected.is_safe:
        return f"{who} wins nothing after paying for any main bet, so the bet needs no defence."
    now = f"{who} wins {'up to ' * bool(file.plans)}{hourly(won)} an hour"
    if not has_house_edge(study):
        now = f"The house has no edge here even without a count, so change the pays first. {now}"
    if protected.is_safe:
        return f"{now}. That is within the target of {target}" + (
            ", so the bet needs no defence." if has_house_edge(study) else "."
        )
    blind = (
        f" The true figure is not known, and may be higher. {why_not_known(study)}"
        if study.verdict.blind_spot
        else ""
    )
    if not protected.measures:
        return (
            f"{now}.{blind} We found no single change that holds a counter to {target} with 95% confidence."
        )
    any_one = "Any one of these changes holds" if protected.measures[1:] else "This change holds"
    refitted = "even with a new count that is fitted to it"
    return f"{now}.{blind} {any_one} a counter to {target} with 95% confidence, {refitted}."


def levers_left_out(protected: Protection) -> str:
    used = {measure.lever for measure in protected.measures}
    unused = [LEVER_NAMES[lever].lower() for lever in LEVERS if lever not in used]
    return f"Not on offer here, or not enough alone: {figures.listed(unused)}." if used and unused else ""


def cost(measure: Measure, study: Study) -> str:
    return figures.percent(measure.house_cost, 0) if has_house_edge(study) else figures.NO_FIGURE


def cheapest(protected: Protection, file: BetFile, study: Study) -> str:
    if not has_house_edge(study):
        return "Change the pays, since the house has no edge here even without a count."
    measure = protected.measures[0]
    besides = ", and as much of any main game’s" * (measure.lever == "cut" and not file.plans)
    share = f"{cost(measure, study)} of the bet’s revenue{besides}"
    return f"{what_to_do(measure, file)}. That costs about {share}."


def cost_model(file: BetFile, study: Study, protected: Protection) -> str:
    scenario = file.scenario
    stake, main_bet = map(figures.money, (scenario.typical_stake, scenario.typical_main_bet))
    minutes, lost = figures.plain(scenario.shuffle_minutes), figures.plain(100 * scenario.lost_per_point)
    costs: dict[Lever, str] = {
        "cut": f"a shuffle takes {minutes} minutes (any main game loses as much, which is not counted)",
        "last_round": "a closed round earns nothing",
        "max_bet": f"players’ bets spread widely about {stake}, and stop at the limit",
        "main_bet": f"main bets spread about {main_bet}, and players below the minimum give up the side bet",
        "pays": f"{lost}% of the action leaves for each point added to the edge, which earns no credit",
    }
    used = [costs[lever] for lever in LEVERS if any(each.lever == lever for each in protected.measures)]
    if not (used and has_house_edge(study)):
        return ""
    return f"The cost is the share of the bet’s revenue that is lost, if: {'; '.join(used)}."


def how_to_spot(study: Study, exposure: Exposure) -> str:
    best, bands = study.count_named(study.best_count), exposure.betting
    if best is None or not bands:
        return ""
    often = (
        f"A counter makes this bet on {figures.percent(best.bet_frequency.value, 0)} of the rounds, about "
        f"{figures.fixed(best.bets_per_shoe.value, 1)} times a shoe."
    )
    first, last = (f"{figures.percent(band.bet_share, 0)} of the offers" for band in (bands[0], bands[-1]))
    shares, third = [band.bet_share for band in bands], max(1, len(bands) // 3)
    if sum(shares[-third:]) <= 2 * sum(shares[:third]):
        return f"{often} The bets are spread through the shoe, so their timing gives little away."
    return (
        f"{often} The bets come late: on {first} as the shoe begins, and on {last} just before the shuffle. "
        "Look for a player who passes the bet early in every shoe, and then makes it in runs, at the limit."
    )


def pays_in_short(table: DesignedTable) -> str:
    return "/".join(figures.plain(round(pays, 4)).replace(",", "") for pays in table.pays)


def design_found(design: Design) -> str:
    lowest, highest = (figures.plain(100 * each) for each in (design.lowest_edge, design.highest_edge))
    counts = [str(each.decks) for each in design.own.by_decks]
    edges = f"an edge from {lowest}% to {highest}%" + f" at {figures.listed(counts)} decks" * (
        len(counts) > 1
    )
    if design.closest:
        its_edges = [figures.house_edge(each.ev) for each in design.closest.by_decks]
        closest = f"{pays_in_short(design.closest)}, at {figures.listed(its_edges)}"
        return f"No table of round pays has {edges}. The closest is {closest}; --vary widens a line’s range."
    if not design.tables:
        return "Those ranges leave no table whose pays keep their order; widen them with --vary."
    tables, trials = figures.counted(design.fitting, "table"), figures.counted(design.trials, "trial")
    at_worst = ", each at its worst deck count" * (len(counts) > 1)
    found = (
        f"{tables} of round pays {'has' if design.fitting == 1 else 'have'} {edges}. "
        f"None has a lower ceiling on the fitting shoes than the first{at_worst}, as {trials} proved."
    )
    best = design.tables[0]
    if design.is_safe is None:
        return f"{found} It is not known whether a count beats that table; analyze says why."
    if design.is_safe:
        return f"{found} We found no count that beats it."
    if best.count_per_hour is None:
        return f"{found} Even that one is not safe: some offers of it favour the player with no count."
    return (
        f"{found} Even that one is not safe: it is {best.label}, and counting wins "
        f"{figures.dollars(best.count_per_hour)} an hour. Allow a higher edge, or see what protect offers."
    )
