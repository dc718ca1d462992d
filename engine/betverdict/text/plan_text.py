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
from betverdict.verdict.ramps import first_row_played
from betverdict.verdict.study import Study

# The steps of a card. The browser is handed them too, for a reader's own plan.
STEPS = {
    "start": "Start at {start}, and add the tag of each card that you see. Start again at every shuffle.",
    "divide": "For the true count, divide by the {decks} that you have not seen{depth}, and {rounding}.",
    "aces": "Count the aces on the side. A normal shoe has one in every 13 cards unseen. For a bet alone, "
    "add {weight} to the running count for each unseen ace above that, or take it away for each one below. "
    "Keep any fraction.",
    "round": "To use the count, {rounding}.",
    "bet": "Before each round, bet by the {count}.",
    "spots": "A bet with × is for that many spots, each with the amount shown.",
    "leave": "When that count is below {below}, leave for a fresh shoe.",
    "chart": "Play by the chart.",
    "indices": "Play by the chart, except where an index says otherwise. Count every face-up card first.",
    "no insurance": "Never take insurance.",
    "insure all": "Insure all of your spots or none.",
    "unrounded": "For insurance, use the count before it is rounded.",
    # Their parts.
    "depth": ", to the nearest {rule}",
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
    return answer_text.way(result, result.bets)


def bets(result: PlanResult) -> str:
    return answer_text.bets_in_dollars(result, result.bets, result.unit)


def count_in_words(counting: Counting) -> str:
    return "true count" if counting.is_divided else "running count"


def what_it_takes(file: BetFile, study: Study, plan: int) -> str:
    return f"bets of {bets(study.plans[plan])}, using {answer_text.method(file, study, plan)}"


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
    blanks = {
        "start": figures.plain(counting.card.start, plus=True),
        "decks": "decks of 52 cards" if file.table.shoe.removed else "decks",
        "depth": STEPS["depth"].format(rule=counting.depth) * (counting.depth != "exact"),
        "rounding": STEPS[counting.rounding],
        "weight": figures.plain(counting.ace_weight),
        "count": count_in_words(counting),
        "below": figures.signed(result.leave_below or 0),
    }
    has_fractions = counting.counts_aces or any(
        tag % 1 for tag in (counting.card.start, *counting.card.tags.values())
    )
    betting = {
        "start": True,
        "divide": counting.is_divided,
        "aces": counting.counts_aces,
        "round": has_fractions and not counting.is_divided,
        "bet": True,
        "spots": max(result.spots) > 1,
        "leave": result.leave_below is not None,
    }
    yield from (STEPS[step].format(**blanks) for step, applies in betting.items() if applies)
    for bet, found in zip(named.side_bets, result.side_bets, strict=True):
        stake, where = figures.money(bet.scenario.stake), ", on your first spot" * betting["spots"]
        yield (
            f"Add {stake} on {bet.name} {when(found)}{where}." if found.trigger else f"Never bet {bet.name}."
        )
    yield STEPS["indices" if result.plays else "chart"]
    is_offered = not (isinstance(rules, BlackjackRules) and rules.dealer_exposed)
    if is_offered and all(each.index.cell for each in result.plays):
        yield STEPS["no insurance"]
    elif is_offered and betting["spots"]:
        yield STEPS["insure all"]
    if not all(each.index.is_rounded for each in result.plays):
        yield STEPS["unrounded"]


def when(side_bet: SideBetResult) -> str:
    trigger = side_bet.trigger
    return f"at {_from(int(trigger.threshold), trigger.comparison == '>=')}" if trigger else "never"


def _from(count: int, at_least: bool) -> str:
    return f"{figures.signed(count)} or {'more' if at_least else 'less'}"


def ramp(result: PlanResult) -> dict[str, str]:
    return ramp_in_dollars(result.floors, result.bets, result.spots, result.unit, result.leave_below)


def ramp_in_dollars(
    floors: Sequence[int], bets: Sequence[float], spots: Sequence[int], unit: float, leave_below: int | None
) -> dict[str, str]:
    """Returns the bet for each span of counts."""

    def bet_in(row: int) -> str:
        if row < first_row_played(floors, leave_below):
            return answer_text.PHRASES["leave"]
        return (
            answer_text.bet_in_dollars(bets[row] * unit, spots[row])
            if bets[row]
            else answer_text.PHRASES["sit out"]
        )

    lows, highs = [None, *floors], [*(count - 1 for count in floors), None]
    spans = ((bet, [*rows]) for bet, rows in groupby(range(len(bets)), key=bet_in))
    return {figures.between(lows[rows[0]], highs[rows[-1]], plus=True): bet for bet, rows in spans}


def when_to_leave(below: int | None) -> str:
    return "Never" if below is None else f"Below {figures.signed(below)}"


def best_to_leave(named: NamedPlan, result: PlanResult) -> str:
    move = f"If a move to a fresh shoe takes the time of {figures.counted(named.plan.rounds_lost, 'round')}"
    if result.best_leave_below is None:
        return f"{move}, these bets gain nothing by leaving."
    return f"{move}, these bets do best by leaving below {figures.signed(result.best_leave_below)}."


def index_row(ranked: RankedIndex, result: PlanResult) -> IndexRow:
    index, cell = ranked.index, ranked.index.cell
    count = f"{'≥' if index.at_least else '≤'} {figures.plain(index.count, plus=True)}"
    if cell is None:
        return IndexRow("Any v A", "insure", count, "decline")
    otherwise: str = "play on" if index.play == "surrender" else ranked.otherwise or ""
    if cell.kind == "pair" and not index.instead and otherwise not in ("split", "play on"):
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
