"""What a page hands to its scripts. `site_src/js/core` has the types."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any, TypeVar

import tomli_w

from betverdict.model.bet import Bet, Wager
from betverdict.model.blackjack import Chart
from betverdict.model.cards import BY_RANK, refine
from betverdict.model.conditions import reads_suits
from betverdict.model.count_cards import CountCard
from betverdict.model.findings import PLAYERS, AtCut
from betverdict.model.plan import covariance_step
from betverdict.model.strategy import count_of
from betverdict.model.table import BlackjackRules
from betverdict.site.entry import Entry
from betverdict.text import figures
from betverdict.text.card_text import AIMS, is_blank
from betverdict.text.count_text import counts_worth_showing, has_a_card, steady_cards
from betverdict.text.offer_text import shown_cards
from betverdict.verdict.grounds import ERRORS_FOR_95_PERCENT, LEAST_WIN_PER_100
from betverdict.verdict.labels import LONGEST_N0
from betverdict.verdict.plans import PlanResult
from betverdict.verdict.streams import BetMade, bets_of
from betverdict.verdict.study import BetStudy, Study

Data = dict[str, Any]
Item = TypeVar("Item")

LABEL_RULES = {"leastWin": LEAST_WIN_PER_100, "errors": ERRORS_FOR_95_PERCENT, "longestN0": LONGEST_N0}
_SET_BY_THE_READER = (
    *("decks", "other_decks", "dealt", "cards_behind_cut"),
    *("stake", "main_bet", "rounds_per_hour"),
)


def blackjack_game(decks: int, rules: BlackjackRules, chart: Chart) -> Data:
    return {
        "decks": decks,
        "cardsBehindCut": 52 * decks // 4,
        "rules": asdict(rules) | {"blackjack_pays": float(rules.blackjack_pays)},
        "chart": chart.model_dump(),
    }


def your_table(study: Study) -> Data:
    players = {
        player: _player([cut.of(player) for cut in study.penetration], bets_of(study, player))
        for player in PLAYERS
    }
    if study.best_count:  # perfect play is then asked only whether it wins
        players["oracle"] = {"cuts": [each[:2] for each in players["oracle"]["cuts"]], "bets": []}
    steadiest = study.steadier and _player(study.steadier.by_cut, bets_of(study, study.steadier))
    return {
        "players": players | ({"steadiest": steadiest} if steadiest else {}),
        "mainGame": {
            "edge": study.dollars.main_edge.model_dump(include={"value", "error"}),
            "secondMoment": study.main_game.second_moment,
        },
        "rules": LABEL_RULES,
        "grounds": grounds(study),
        "player": "steadiest" if steadiest else "count" if study.best_count else "oracle",
    }


def grounds(study: Study) -> Data:
    """A model that is blind at every cut covers none."""
    is_blind = study.verdict.grounds_at(study.shoe_size, study).is_blind
    least_cut = study.shoe_size + 1 if is_blind else study.least_cut_covered
    return {"needsNoCount": study.verdict.needs_no_count, "leastCutCovered": least_cut}


def your_plan(study: Study) -> Data:
    return {"plans": [_plan(plan) for plan in study.plans], "rules": LABEL_RULES}


def _plan(plan: PlanResult) -> Data:
    cuts = {
        cut.cards_behind_cut: {
            **dict(cut.rows),
            **_in_whole_steps(cut.rows.covariances),
            "fitting": [cut.fitting_rounds, cut.fitting_wins],
        }
        for cut in plan.by_cut
    }
    return {
        "floors": plan.floors,
        "bets": plan.bets,
        "spread": plan.spread,
        "unit": plan.unit,
        "sitOutBelow": plan.sit_out_below,
        "cuts": cuts,
    }


def _in_whole_steps(covariances: Sequence[Sequence[float]]) -> Data:
    """Written out, they would be a third of the page."""
    step = covariance_step(covariances)
    return {"covariances": [[round(each / step) for each in row] for row in covariances], "step": step}


def _player(by_cut: Sequence[AtCut], bets: Sequence[BetMade]) -> Data:
    return {"cuts": _trimmed([_round(each) for each in by_cut]), "bets": [each._asdict() for each in bets]}


def _round(result: AtCut) -> list[float]:
    units, error, *moments = result
    return _trimmed([float(f"{figure:.10g}") for figure in (units / 100, error / 100, *moments)])


def _trimmed(items: list[Item]) -> list[Item]:
    """Without the zeros at its end, to keep the page small."""
    while items and not items[-1]:
        items.pop()
    return items


def your_pay_table(bet: Bet, study: BetStudy) -> Data:
    """A file for this verdict alone, in parts, without what the reader sets or the figures about it."""
    document = tomllib.loads(bet.text)
    outcomes = [{key: each[key] for key in each if key != "pays"} for each in document.pop("outcome")]
    for key in ("published", "jackpot", "pay_table"):
        document.pop(key, None)
    shoe = {key: value for key, value in document.pop("shoe").items() if key not in _SET_BY_THE_READER}
    scenario = document.pop("scenario", {})
    scenario = {key: value for key, value in scenario.items() if key not in _SET_BY_THE_READER}
    # A count's trigger is for one pay table and one shoe.
    counts = [
        {key: value for key, value in each.items() if not key.startswith("published_") and key != "disputed"}
        for each in document.pop("count", [])
        if "pay_table" not in each and not bet.variant.address
    ]
    return {
        "chances": [float(chance) for chance in study.price.probabilities],
        "maxPayout": bet.limits.max_payout and float(bet.limits.max_payout),
        "jackpotStake": bet.jackpot and figures.in_full(bet.jackpot.stake),
        "usualEdge": -study.ev,
        "fileName": f"{bet.slug}-edited.toml",
        "head": tomli_w.dumps(document),
        "shoe": tomli_w.dumps(shoe),
        "scenario": tomli_w.dumps(scenario),
        "counts": [tomli_w.dumps(each).replace("\n[tags]\n", "\n[count.tags]\n") for each in counts],
        "outcomes": [tomli_w.dumps(outcome) for outcome in outcomes],
    }


def counting(entry: Entry) -> Data:
    """For the oracle and the drill."""
    shoe, choices = entry.bet.table.shoe, list(_choices(entry))
    conditions = entry.bet.question.conditions
    return {
        "shoe": shoe.cards,
        "suited": shoe.suited,
        "bySuit": reads_suits(*conditions) or any(card and _sees_suits(card) for _, _, card, _ in choices),
        "cardsBehindCut": _cards_left_at_the_close(entry),
        "shown": shown_cards(entry.bet),
        "stake": entry.study.dollars.stake,
        "pays": [_net_pays(each) for each in entry.bet.bets],
        "choices": [
            {"name": name, "bet": bet, "card": card and card_data(card), "anchor": anchor}
            for name, bet, card, anchor in choices
        ],
    }


def _net_pays(bet: Bet | Wager) -> list[float]:
    return [float(pay) for pay in bet.pay_table.pays] if isinstance(bet, Bet) else []


def _cards_left_at_the_close(entry: Entry) -> int:
    """At the cut or, for the drill's sake, about where the table stops taking the bet."""
    shoe, last_round = entry.bet.table.shoe, entry.bet.table.last_round
    share_open = min(1, (last_round - 1) / entry.study.rounds_per_shoe) if last_round else 1
    return shoe.size - max(1, round(share_open * (shoe.size - shoe.cards_behind_cut)))


def _choices(entry: Entry) -> Iterator[tuple[str, int, CountCard | None, str]]:
    """Each count's title, bet, card and anchor, the best first. A bet with none has its oracle."""
    counts = [*filter(has_a_card, counts_worth_showing(entry.study, entry.bet.table.game))]
    counts.sort(key=lambda count: count is not entry.best)
    counted = set()
    for count in counts:
        anchor = f"card-{entry.number_of(count)}"
        for bet, (card, steady) in enumerate(zip(count.cards, steady_cards(count, entry.study), strict=True)):
            if card and not is_blank(card):
                counted.add(bet)
                title = f"{entry.bet.bets[bet].name}: " * entry.is_combination + count.title
                yield f"{title} ({AIMS[0].lower()})" if steady else title, bet, card, anchor
                if steady:
                    yield f"{title} ({AIMS[1].lower()})", bet, steady, anchor
    for bet, each in enumerate(entry.bet.bets):
        if bet not in counted:
            yield each.name, bet, None, ""


def _sees_suits(card: CountCard) -> bool:
    return refine(BY_RANK, count_of(card).classes) != BY_RANK


def card_data(card: CountCard) -> Data:
    return dict(vars(count_of(card)))
