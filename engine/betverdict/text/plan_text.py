"""A blackjack plan in words: its verdict, and its card."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from betverdict.blackjack.model.plan import Counting, RankedIndex, SideBetResult
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.model.bet import BetFile, NamedPlan
from betverdict.text import answer_text, card_terms, figures
from betverdict.text.card_text import key_note, printed_tags
from betverdict.verdict.plans import PlanResult
from betverdict.verdict.study import Study

_DEPTHS = {
    "exact": "",
    **{rule: f", to the nearest {rule}" for rule in ("quarter deck", "half deck", "whole deck")},
}
_ROUNDINGS = {
    "floor": "round down",
    "truncate": "drop any fraction",
    "nearest": "round to the nearest, a half up",
}
_KINDS = ("hard", "soft", "pair")
_UP_CARDS = "23456789TA"


class IndexRow(NamedTuple):
    hand: str
    play: str
    when: str
    otherwise: str


def way(result: PlanResult) -> str:
    return answer_text.way(result.floors, result.bets)


def count_in_words(counting: Counting) -> str:
    return "true count" if counting.is_divided else "running count"


def what_it_takes(file: BetFile, study: Study, plan: int) -> str:
    bets = answer_text.bets_in_dollars(study.plans[plan].bets, study.plans[plan].unit)
    return f"bets of {bets}, using {answer_text.method(file, study, plan)}"


def reason(file: BetFile, study: Study, plan: int = 0) -> str:
    """Returns why the plan has its label, at the file's own table."""
    return " ".join([answer_text.reason(file, study, plan), *cautions(study.plans[plan])])


def cautions(result: PlanResult) -> list[str]:
    close = f"This is a close call: within sampling error, the label could be {result.close_to}."
    return [*filter(None, [result.close_to and close, _if_side_bets_hurt(result)])]


def _if_side_bets_hurt(result: PlanResult) -> str:
    made = any(each.trigger for each in result.side_bets)
    if not (made and result.score and result.score_alone and result.score.value < result.score_alone.value):
        return ""
    return (
        "At these stakes the side bets add more to the swings than to the win: without them, the SCORE is "
        f"{figures.estimate(result.score_alone)}."
    )


def steps(file: BetFile, named: NamedPlan, result: PlanResult) -> Iterator[str]:
    counting, rules = replace(named.plan.counting, card=result.card), file.table.rules
    start, rounding = figures.plain(counting.card.start, plus=True), _ROUNDINGS[counting.rounding]
    yield f"Start at {start}, and add the tag of each card that you see. Start again at every shuffle."
    if counting.is_divided:
        depth, decks = _DEPTHS[counting.depth], "decks of 52 cards" if file.table.shoe.removed else "decks"
        yield f"For the true count, divide by the {decks} that you have not seen{depth}, and {rounding}."
    elif any(tag % 1 for tag in (counting.card.start, *counting.card.tags.values())):
        yield f"To use the count, {rounding}."
    yield f"Before each round, bet by the {count_in_words(counting)}."
    for bet, found in zip(named.side_bets, result.side_bets, strict=True):
        stake = figures.money(bet.scenario.stake)
        yield f"Add {stake} on {bet.name} {when(found)}." if found.trigger else f"Never bet {bet.name}."
    has_no_insurance = isinstance(rules, BlackjackRules) and rules.dealer_exposed
    insures = has_no_insurance or any(each.index.cell is None for each in result.plays)
    indices = ", except where an index says otherwise. Count every face-up card first" if result.plays else ""
    yield f"Play by the chart{indices}.{'' if insures else ' Never take insurance.'}"
    if not all(each.index.is_rounded for each in result.plays):
        yield "For insurance, use the count before it is rounded."


def when(side_bet: SideBetResult) -> str:
    trigger = side_bet.trigger
    return f"at {_from(int(trigger.threshold), trigger.comparison == '>=')}" if trigger else "never"


def _from(count: int, at_least: bool) -> str:
    return f"{figures.signed(count)} or {'more' if at_least else 'less'}"


def ramp(result: PlanResult) -> dict[str, str]:
    return ramp_in_dollars(result.floors, result.bets, result.unit)


def ramp_in_dollars(floors: Sequence[int], bets: Sequence[float], unit: float) -> dict[str, str]:
    """Returns the bet for each span of counts."""
    lows, highs = [None, *floors], [*(count - 1 for count in floors), None]
    spans = {}
    for bet, same in groupby(range(len(bets)), key=bets.__getitem__):
        rows = list(same)
        span = figures.between(lows[rows[0]], highs[rows[-1]], plus=True)
        spans[span] = figures.money(bet * unit) if bet else answer_text.PHRASES["sit out"]
    return spans


def index_row(ranked: RankedIndex, result: PlanResult) -> IndexRow:
    index, cell = ranked.index, ranked.index.cell
    count = f"{'≥' if index.at_least else '≤'} {figures.plain(index.count, plus=True)}"
    if cell is None:
        return IndexRow("Any v A", "insure", count, "decline")
    otherwise: str = "play on" if index.play == "surrender" else ranked.otherwise or ""
    if cell.kind == "pair" and otherwise not in ("split", "play on"):
        others = (each.index for each in result.plays if each.index.play != "surrender")
        if any(each.cell == cell.of_its_total for each in others):
            otherwise = f"as {cell.of_its_total.hand}"
    return IndexRow(f"{cell.hand[0].upper()}{cell.hand[1:]} v {cell.up}", index.play, count, otherwise)


def in_the_order_of_play(result: PlanResult) -> list[IndexRow]:
    """Returns insurance, then surrender, then as the chart runs."""

    def place(ranked: RankedIndex) -> tuple[int | str, ...]:
        index, cell = ranked.index, ranked.index.cell
        return (
            (
                index.play != "surrender",
                _KINDS.index(cell.kind),
                cell.number,
                _UP_CARDS.find(cell.up),
                len(cell.up),
                cell.up,
            )
            if cell
            else ()
        )

    return [index_row(each, result) for each in sorted(result.plays, key=place)]


def index_note(rules: BlackjackRules) -> str:
    has_exceptions = bool(rules.charlie or rules.bonuses or rules.double_any_cards)
    exceptions = (
        ", except one with as many cards as a digit in its row, or with a note of its own" * has_exceptions
    )
    free = " A free hand takes only the indices of pairs." * rules.free_bet
    first = " Settle surrender first, by its index or else by the chart." * rules.has_surrender
    return (
        f"A total covers every such hand that is not split or doubled{exceptions}.{free} "
        f"Where an index’s play is not allowed, do as Else says.{first}"
    )


def side_bet_terms(named: NamedPlan) -> list[card_terms.Term]:
    return [card_terms.pays_of(bet)._replace(heading=f"{bet.name} pays") for bet in named.side_bets]


def in_full(file: BetFile, named: NamedPlan, result: PlanResult) -> str:
    """Returns the card as plain text, but for its chart."""
    shoe = file.table.shoe
    tags = printed_tags(result.card.tags, shoe)
    lines = [
        f"Tags: {', '.join(f'{key} {tag}' for key, tag in tags.items())}. {key_note([*tags], shoe, tags)}"
    ]
    lines += steps(file, named, result)
    lines.append(f"Bets: {'; '.join(f'{span}: {bet}' for span, bet in ramp(result).items())}.")
    return "\n".join(
        [*lines, *map(card_terms.as_text, [*card_terms.terms(file, by_plan=True), *side_bet_terms(named)])]
    )


def labels_in_short(study: Study) -> str:
    """The main game has one for each way of playing."""
    if not study.plans:
        return study.verdict.label
    return f"{study.verdict.label} {way(study.plans[0])}, {study.verdict.back_counting} back-counting"
