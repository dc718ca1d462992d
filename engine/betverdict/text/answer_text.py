"""An answer in words. Its sentences are written here alone, and the browser is handed them with their blanks.

`js/core/answer-words.js` fills the blanks as `texts` does.
"""

from collections.abc import Sequence
from itertools import takewhile

from betverdict.model.bet import BetFile
from betverdict.model.findings import CountResult
from betverdict.model.record import Estimate
from betverdict.text import figures
from betverdict.text.offer_text import has_unpriced_rounds, is_always_offered
from betverdict.text.sentences import why_not_known
from betverdict.text.trigger_text import thresholds_of
from betverdict.verdict.answer import Answer, CasinoTable, answer, flat_table, usual_table
from betverdict.verdict.plans import PlanResult
from betverdict.verdict.ramps import first_row_played
from betverdict.verdict.study import Study, withholds_offers

_COMPUTER = "a computer that tracks every card"
_TOO_SLIGHT = "The rounds that favour the player are too few or too slight."
_TO_OUTGROW_LUCK = "about {longRun} of play before your expected profit is larger than a normal swing of luck"
PHRASES = {
    # An answer's reasons.
    "good": "{whyGood}",
    "wins": "{at} {stake} a bet, {who} {result} an hour{paying}.",
    "plan": "A player who {plays} and bets {bets}, using {method}, {result} an hour.",
    "soon": f"You would need {_TO_OUTGROW_LUCK}.",
    "slowly": f"But you would need {_TO_OUTGROW_LUCK}, which is too long to rely on.",
    "unsure": "That is too little to tell from nothing.",
    "least risk": "These figures are for betting {when}.",
    "more money": "Betting {ownWhen} {ownResult} an hour, with bigger swings.",
    "most money": "These figures are for betting {ownWhen}, which wins the most money.",
    "adds": "{at} {stake} a bet, it adds {hourly} an hour for a player who makes the {main} main bet anyway. "
    "That is too little to pay for the main bet, so that player still loses overall.",
    "computer": f"{{at}} {{stake}} a bet, {_COMPUTER} {{result}} an hour{{paying}}.",
    "count falls short": "The best count that one person can keep {ownResult} an hour.",
    "no count": "We found no winning count that one person can keep at this table.",
    "too slight": f"{_TOO_SLIGHT} {{at}} {{stake}} a bet, even {_COMPUTER} {{result}} an hour{{paying}}.",
    "too slight alone": f"{_TOO_SLIGHT} {{at}} {{stake}} a bet, even {_COMPUTER} {{result}} an hour on it.",
    "never": "{whyNever}",
    "blind": "{whyBlind}",
    "too deep": "We cannot price the last rounds of a shoe that is dealt this deep, because too few cards "
    "are left to be sure of settling the bet. Those rounds are the best for a counter.",
    "in doubt": "Our figures are too rough to tell whether anyone wins at this table.",
    # Their parts.
    "good bet": "The bet favours the player by {edge} with no count at all.",
    "good offers": "Some offers of this bet favour the player with no count at all.",
    "by a count": "the best count",
    "by no count": "betting with no count",
    "gain": "wins {amount}",
    "small gain": "wins only {amount}",
    "loss": "loses {amount}",
    "at a count": "when the count is {trigger}",
    "by least risk": "by the count card’s least-risk triggers",
    "by most money": "by the count card’s most-money triggers",
    "paying": " after paying for the main bet",
    "beside": ", beside a {main} main bet on every round",
    "seated": "seated",
    "seated plays": "plays every round",
    "out below": "sitting out below {count}",
    "out below plays": "sits out below a count of {count}",
    "out at times": "sitting out at some counts",
    "out at times plays": "sits out at some counts",
    "leaving": "{way}, leaving below {count}",
    "leaving plays": "{way}, but leaves for a fresh shoe below a count of {count},",
    "sit out": "sit out",
    "leave": "leave",
    "aces": "a side count of aces",
    "changes": "{changes} to basic strategy",
    "no changes": "basic strategy",
    "one in": "1 round in {rounds}",
    "of rounds": "{share} of rounds",
    "of count": "Profit per hour",
    "of adds": "It adds, per hour",
    "of computer": "A computer’s profit per hour",
    "of plan": "Profit per hour",
    "in short": "{hourly} an hour",
    "no win": "no count wins",
}
_OFTEN = 0.2  # of the rounds; "1 round in 2" would be too rough


def _lists_situations(count: CountResult) -> bool:
    return any(card and card.situations for card in count.cards)


def play_with_no_count(best: CountResult, study: Study) -> str:
    if _lists_situations(best):
        return "betting by the cards shown"
    return "betting every round" if is_always_offered(study) else "taking every offer"


def who_wins(study: Study) -> str:
    best = study.count_named(study.best_count)
    if best is None or best.kind != "always":
        return PHRASES["by a count"]
    ending = ", with no count," if _lists_situations(best) else " with no count"
    return play_with_no_count(best, study) + ending


def _why_never(study: Study) -> str:
    dealt = "" if study.enumerated else " in the shoes dealt"
    priced = ", on the rounds that we could price" if has_unpriced_rounds(study) else ""
    bet = "When it is offered, the bet" if withholds_offers(study) else "The bet"
    return f"{bet} never favours the player{dealt}{priced}."


def _why_good(study: Study) -> str:
    if study.ev > 0:
        return PHRASES["good bet"].format(edge=figures.percent(study.ev, 2))
    return PHRASES["good offers"]


def method(file: BetFile, study: Study, plan: int) -> str:
    """Returns what a plan takes, apart from its bets."""
    named, result = file.plans[plan], study.plans[plan]
    changes = figures.counted(len(result.indices), "change")
    play = PHRASES["changes" if result.indices else "no changes"].format(changes=changes)
    side_bets = (
        f"{figures.money(bet.scenario.stake)} side bets on {bet.name}"
        for bet, found in zip(named.side_bets, result.side_bets, strict=True)
        if found.trigger
    )
    aces = [PHRASES["aces"]] * named.plan.counting.counts_aces
    return figures.listed([result.count, *aces, play, *side_bets])


def facts(file: BetFile, study: Study) -> dict[str, str]:
    """Returns what fills the blanks at any table.

    It may be an author's text, so it is never part of a phrase.
    """
    no_main_bet = "no other bet" if file.table.game == "draw" else "nothing charged for a main bet"
    return {
        "rounds": figures.counted(study.shuffled_after, "round") if study.shuffled_after else "",
        "at": "Back-counting at" if study.plans else "At",
        "who": who_wins(study),
        "alone": "" if study.plans else f", with {no_main_bet}",
        "whyGood": _why_good(study) if study.verdict.needs_no_count else "",
        "whyNever": _why_never(study),
        "whyBlind": why_not_known(study) if study.verdict.blind_spot else "",
    }


def way(plan: PlanResult, bets: Sequence[float], suffix: str = "") -> str:
    """Returns the way of a plan at these bets: "seated", or when it sits out, and when it leaves."""
    left = first_row_played(plan.floors, plan.leave_below)
    out = left + len([*takewhile(lambda bet: not bet, bets[left:])])
    if all(bets[left:]):
        words = PHRASES[f"seated{suffix}"]
    elif out == len(bets) or not all(bets[out:]):
        words = PHRASES[f"out at times{suffix}"]
    else:
        words = PHRASES[f"out below{suffix}"].format(count=figures.signed(plan.floors[out - 1]))
    if plan.leave_below is None:
        return words
    return PHRASES[f"leaving{suffix}"].format(way=words, count=figures.signed(plan.leave_below))


def bet_in_dollars(dollars: float, spots: int) -> str:
    return f"{spots} × " * (spots > 1) + figures.money(dollars)


def bets_in_dollars(plan: PlanResult, bets: Sequence[float], unit: float) -> str:
    """Returns the least and the most that is bet on a round."""
    played = [*zip(bets, plan.spots, strict=True)][first_row_played(plan.floors, plan.leave_below) :]
    made = sorted((bet * spots, spots, bet) for bet, spots in played if bet) or [(0, 1, 0)]
    return " to ".join(
        dict.fromkeys(bet_in_dollars(bet * unit, spots) for _, spots, bet in (made[0], made[-1]))
    )


def _result(per_hour: Estimate | None, is_enough: bool) -> str:
    """A minus sign is too easily missed in a sentence."""
    if per_hour and per_hour.value < 0:
        return PHRASES["loss"].format(amount=figures.dollars(per_hour.times(-1)))
    return PHRASES["gain" if is_enough else "small gain"].format(amount=figures.dollars(per_hour))


def _when(trigger: str, otherwise: str) -> str:
    return PHRASES["at a count" if trigger else otherwise].format(trigger=trigger)


def _how_often(share: float | None) -> str:
    if not share:
        return figures.NO_FIGURE
    if share >= _OFTEN:
        return PHRASES["of rounds"].format(share=figures.percent(share, 0))
    return PHRASES["one in"].format(rounds=figures.fixed(1 / share))


def texts(file: BetFile, study: Study, table: CasinoTable, found: Answer) -> dict[str, str]:
    """Returns all that a page may show of an answer, by the name of its place there."""
    known, hourly, main = facts(file, study), figures.dollars(found.per_hour), figures.money(table.main)
    trigger = thresholds_of(study)[found.trigger] if found.whose == "count" else ""
    plan = None if table.plan is None else study.plans[table.plan]
    said = {
        "stake": figures.money(table.stake),
        "bets": bets_in_dollars(plan, table.bets, table.stake) if plan else figures.money(table.stake),
        "way": way(plan, table.bets) if plan else "",
        "dealt": known["rounds"] or figures.percent(1 - table.cut / study.shoe_size, 0),
        "pace": figures.plain(table.pace),
        "beside": PHRASES["beside"].format(main=main) if table.main else known["alone"],
        "whose": PHRASES[f"of {found.whose}"],
        "hourly": hourly,
        "inShort": PHRASES["no win" if found.whose == "computer" else "in short"].format(hourly=hourly),
        "trigger": trigger,
        "frequency": _how_often(found.bet_frequency),
        "longRun": figures.hours(found.n0, table.pace) if found.n0 else figures.NO_FIGURE,
        "n0": figures.estimate(found.n0),
        "score": figures.estimate(found.score),
        "bankroll": figures.dollars(found.bankroll),
        "ceiling": figures.ceiling(found.ceiling),
        "capture": figures.percent(found.capture, 0) if found.capture else figures.NO_FIGURE,
    }
    blanks = {
        "main": main,
        "paying": PHRASES["paying"] * (table.main > 0),
        "result": _result(found.per_hour, found.wins or found.label == "computer-only"),
        "ownResult": _result(found.most_money_per_hour, found.wins),
        "when": _when(trigger, "by least risk"),
        "ownWhen": _when(thresholds_of(study)[0], "by most money"),
        "plays": way(plan, table.bets, " plays") if plan else "",
        "method": "" if table.plan is None else method(file, study, table.plan),
    }
    return said | {"reason": " ".join(PHRASES[key].format(**known | said | blanks) for key in found.reasons)}


def reason(file: BetFile, study: Study, plan: int = 0) -> str:
    """Returns why the bet, or one of its plans, has its label at the file's own table."""
    table = usual_table(study, plan)
    return texts(file, study, table, answer(study, table))["reason"]


def flat_reason(file: BetFile, study: Study) -> str:
    """In the main game, it is about a back-counter."""
    table = flat_table(study)
    return texts(file, study, table, answer(study, table))["reason"]
