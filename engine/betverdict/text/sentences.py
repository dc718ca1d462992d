"""Sentences that hold figures. Pages and the terminal share them, and none is typed by hand."""

from collections.abc import Iterator

from betverdict.model.bet import Bet, BetFile, Scenario
from betverdict.model.cards import COLORS, DECK, RANKS, SUITS, card_name, cards_of_rank, rank_of
from betverdict.model.effort import MOST_SITUATIONS_WITH_NO_COUNT
from betverdict.model.findings import Request
from betverdict.model.price import Price
from betverdict.model.record import Estimate
from betverdict.model.table import Shoe, Table
from betverdict.model.tags import parse_tag_key
from betverdict.text import figures
from betverdict.text.figures import counted, listed
from betverdict.verdict.checks import EXACT_MEASURES, Check
from betverdict.verdict.study import Dollars, Study
from betverdict.verdict.trip import Trip

_LONGEST_LISTED_SHOE = 30
_RANK_NAMES = (
    *("aces", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines"),
    *("ten-spots", "jacks", "queens", "kings"),
)


def removed_in_words(shoe: Shoe) -> str:
    """Returns what each deck lacks, such as "ten-spots" or "kings and red twos"."""
    ranks = {name: set(cards_of_rank(rank)) for rank, name in enumerate(_RANK_NAMES, start=1)}
    colors = {color: set(parse_tag_key(color).cards) for color in COLORS}
    widest_first = {
        **ranks,
        **{f"{color} cards": cards for color, cards in colors.items()},
        **{suit: set(parse_tag_key(suit).cards) for suit in SUITS},
        **{f"{color} {rank}": ranks[rank] & colors[color] for rank in ranks for color in colors},
        **{card_name(card): {card} for card in DECK},
    }
    names, unnamed = [], set(shoe.removed)
    for name, cards in widest_first.items():
        if cards & unnamed and cards.issubset(shoe.removed):
            names.append(name)
            unnamed -= cards
    return listed(names)


def shoe_in_short(shoe: Shoe) -> str:
    if not shoe.decks:
        return counted(shoe.size, "card")
    return counted(shoe.decks, "deck") + (f" without {removed_in_words(shoe)}" if shoe.removed else "")


def which_verdict(bet: BetFile) -> str:
    """Returns what tells it from its file's others."""
    shoe = shoe_in_short(bet.table.shoe)
    return f"{bet.variant.pay_table}, {shoe}" if isinstance(bet, Bet) else shoe


def shoe_in_words(table: Table) -> str:
    shoe = table.shoe
    if shoe.decks:
        cards = f"{shoe_in_short(shoe)}, {shoe.size} cards"
    elif shoe.size <= _LONGEST_LISTED_SHOE:
        names = (
            card_name(card) if shoe.suited else RANKS[rank_of(card) - 1]
            for card in DECK
            for _ in range(shoe.cards[card])
        )
        cards = f"{counted(shoe.size, 'card')}: {' '.join(names)}"
    else:
        cards = f"{shoe.size} cards, listed in the bet file"
    words = [f"The shoe holds {cards}."]
    if shoe.burn == "baccarat":
        words.append("After the shuffle one card is shown, and as many as it counts are burned unseen.")
    elif shoe.burn:
        words.append(f"After the shuffle the dealer burns {counted(shoe.burn, 'card')} unseen.")
    if shoe.rounds:
        words.append(f"It is shuffled after {counted(shoe.rounds, 'round')}.")
    elif shoe.cards_behind_cut:
        extra = ", and one more round follows it" if shoe.extra_round else ""
        dealt, behind = figures.dealt(shoe.cards_behind_cut, shoe.size), shoe.cards_behind_cut
        words.append(f"It is {dealt}: the cut has {counted(behind, 'card')} behind it{extra}.")
    else:
        words.append("It is dealt to the end.")
    return " ".join(words)


def impossible_outcomes(bet: Bet, price: Price) -> Iterator[str]:
    for number, (outcome, chance) in enumerate(zip(bet.outcomes, price.probabilities, strict=True), start=1):
        if chance == 0:
            yield f"outcome.{number}: {outcome.name!r} is never paid from this shoe, under these rules"


_EDGES = {
    "house_edge": "House edge",
    "basic_edge": "House edge with basic strategy",
    "cut_card_edge": "House edge of the rounds dealt before the cut",
}
_RESULTS = {
    "units_per_100": "units per 100 rounds",
    "units_per_shoe": "units a shoe",
    "capture": "capture",
    "correlation": "betting correlation",
    "share": "share of the win of the file’s true count",
}


def what_is_checked(check: Check) -> str:
    if check.measure in _EDGES:
        return _EDGES[check.measure] + (f", {counted(check.decks, 'deck')}" if check.decks else "")
    if check.measure == "score":
        return f"{check.count or 'The first plan'}, SCORE"
    return f"{check.count or 'Perfect play'}, {_RESULTS[check.measure]}"


def published_and_ours(check: Check) -> tuple[str, str]:
    published, ours = f"{check.published:f}".replace("-", "−"), figures.estimate(check.ours)
    if check.measure in EXACT_MEASURES:
        ours = figures.fixed(check.ours.value, max(4, -int(check.published.as_tuple().exponent)))
    unit = "%" if check.measure in (*_EDGES, "capture", "share") else ""
    value, *our_error = ours.split(" ")
    ours = " ".join([value + unit, *our_error])
    error = f" ± {check.published_error:f}" if check.published_error else ""
    return published + unit + error, ours


def conditions(check: Check) -> str:
    """The result is empty for a figure that is about the file as it stands."""
    return f"Checked under the source’s conditions: {', '.join(check.set)}." if check.set else ""


def mismatch(check: Check) -> str:
    published, ours = published_and_ours(check)
    theirs = f"the published {published} ({check.source})"
    where = f" on {check.longer_look:,} shoes of its own" if check.longer_look else ""
    words = f"{what_is_checked(check)}: we get {ours}{where}, which does not match {theirs}."
    return f"{words} {conditions(check)}".strip()


def build_flag(request: Request) -> str:
    if request.shoes:
        return f"--shoes {request.shoes}"
    return f"--precision {figures.plain(100 * request.precision)}%"


def longer_look(check: Check) -> str:
    shoes = f"{check.longer_look:,} other shoes"
    return f"The replay’s own figure missed, so this check alone was judged on {shoes}."


def payout_check(study: Study) -> str:
    gaps = listed([figures.estimate(gap.per_bet, plus=True) for gap in study.payout_gaps])
    rounds = figures.fixed(study.payout_gaps[0].rounds)
    return (
        f"As a check, the {rounds} rounds that were priced were also settled on their cards. "
        f"Real payouts came to {gaps} units a bet beyond the EVs, where zero is expected."
    )


def replayed_on(study: Study) -> str:
    return (
        "every state of the shoe, each with its exact chance"
        if study.enumerated
        else f"{study.settings.shoes:,} fresh shoes"
    )


def scenario_in_words(dollars: Dollars) -> str:
    stake, main_bet, edge = figures.money(dollars.stake), figures.money(dollars.main_bet), dollars.main_edge
    words = f"The stake is {stake}, at {figures.plain(dollars.rounds_per_hour)} rounds an hour."
    if not dollars.main_bet:
        return f"{words} Nothing is charged for any other bet."
    cost = figures.share(edge) if edge.error else figures.percent(edge.value, 4)
    return f"{words} A main bet of {main_bet} is required every round, at a house edge of {cost}."


def main_edge_when_betting(study: Study) -> str:
    """The result is empty where it was not measured."""
    usual, shift = study.dollars.main_edge, study.main_edge_shift
    if not (shift.value or shift.error):
        return ""
    edge = Estimate(value=usual.value + shift.value, error=shift.error)
    there = (
        f"the main bet favours the player by {figures.share(edge.times(-1))}"
        if edge.value < 0
        else f"the main bet’s house edge is {figures.share(edge)}"
    )
    return (
        f"On the rounds that the count bets, {there}, against a house edge of "
        f"{figures.percent(usual.value, 3)} over all rounds. "
        "Whatever is staked on those rounds alone is charged at their edge."
    )


def why_not_known(study: Study) -> str:
    """Returns where the model is blind."""
    given = [count for count in study.counts if count.origin == "given"]
    match study.verdict.blind_spot:
        case "rounds left out":
            return (
                f"We cannot price {figures.share(study.left_out)} of the rounds dealt, because too few cards "
                "are left to be sure of settling the bet, and the last rounds are the best for a counter."
            )
        case "never offered":
            return f"The bet was never offered on {replayed_on(study)}, so they say nothing of its worth."
        case "too many situations":
            return (
                f"The cards shown fall in more ways than the {MOST_SITUATIONS_WITH_NO_COUNT} that a count "
                "card can list, so a person who sees the rule behind them may win more than any count here."
            )
        case "a better count":
            best = max(given, key=lambda count: count.units_per_100.value)
            return (
                f"None of the counts that we fitted wins, but the bet file’s “{best.name}” makes "
                f"{figures.estimate(best.units_per_100)} units per 100 rounds. Our search missed it."
            )
    return f"The {replayed_on(study)} are too few to tell whether anyone wins. Replay more shoes."


def with_a_team(study: Study) -> str:
    """It is empty unless the cards shown leave bets that need different tags, and those together win."""
    if not (study.team and study.team_wins):
        return ""
    counts = counted(sum(count.in_team for count in study.counts), "count")
    return (
        f"The best count depends on the cards shown, and one person can keep only one. "
        f"A team that keeps all {counts} "
        f"wins {figures.dollars(study.dollars.net_per_hour(study.team.units_per_100))} an hour."
    )


def risks(scenario: Scenario, ruin: float | None, trip: Trip | None) -> list[str]:
    """Returns what the scenario's bankroll and trip come to, where it has them."""
    if ruin is None or scenario.bankroll is None:
        return []
    bankroll = figures.money(scenario.bankroll)
    ever = f"The chance of ever losing a bankroll of {bankroll} is {figures.chance(ruin)}."
    if trip is None or scenario.trip_hours is None:
        return [ever]
    return [
        ever,
        f"On a trip of {counted(scenario.trip_hours, 'hour')}, the chance of losing it is "
        f"{figures.chance(trip.ruin)}, and the chance of ending behind is {figures.chance(trip.behind)}.",
    ]
