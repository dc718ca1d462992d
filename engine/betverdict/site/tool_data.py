"""What a page hands to its scripts. `site_src/js/core` has the types."""

import tomllib
from collections.abc import Iterator

import tomli_w

from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.model.bet import Bet, BetFile
from betverdict.model.cards import BY_RANK, refine
from betverdict.model.conditions import reads_suits
from betverdict.model.count_cards import CountCard
from betverdict.model.strategy import count_of
from betverdict.site.entry import Entry
from betverdict.site.results import Data
from betverdict.text import figures
from betverdict.text.card_text import is_blank
from betverdict.text.count_text import counts_worth_showing, has_a_card
from betverdict.text.offer_text import shown_cards
from betverdict.verdict.answer import later_triggers
from betverdict.verdict.study import BetStudy

_SET_BY_THE_READER = (
    *("decks", "other_decks", "dealt", "cards_behind_cut"),
    *("stake", "main_bet", "rounds_per_hour"),
)


def your_pay_table(bet: Bet, study: BetStudy) -> Data:
    """Returns this verdict's file in parts, without what the reader sets or the figures about it."""
    document = tomllib.loads(bet.text)
    outcomes = [{key: each[key] for key in each if key != "pays"} for each in document.pop("outcome")]
    for key in ("published", "jackpot", "pay_table"):
        document.pop(key, None)
    shoe = {key: value for key, value in document.pop("shoe").items() if key not in _SET_BY_THE_READER}
    scenario = document.pop("scenario", {})
    scenario = {key: value for key, value in scenario.items() if key not in _SET_BY_THE_READER}
    # A count's trigger is for one pay table and one shoe.
    counts = [
        {key: value for key, value in each.items() if not key.startswith(("published_", "disputed", "set"))}
        for each in document.pop("count", [])
        if "pay_table" not in each and not bet.variant.address
    ]
    return {
        "chances": [float(chance) for chance in study.price.probabilities],
        "maxPayout": bet.limits.max_payout and float(bet.limits.max_payout),
        "jackpotStake": bet.jackpot and figures.in_full(bet.jackpot.stake),
        "fileName": f"{bet.slug}-edited.toml",
        "head": tomli_w.dumps(document),
        "shoe": tomli_w.dumps(shoe),
        "scenario": tomli_w.dumps(scenario),
        "counts": [tomli_w.dumps(each).replace("\n[tags]\n", "\n[count.tags]\n") for each in counts],
        "outcomes": [tomli_w.dumps(outcome) for outcome in outcomes],
    }


def counting(entry: Entry) -> Data:
    """Returns the data for the oracle and the drill."""
    shoe, choices = entry.bet.table.shoe, list(_choices(entry))
    conditions = entry.bet.question.conditions
    return {
        "shoe": shoe.cards,
        "suited": shoe.suited,
        "bySuit": reads_suits(*conditions)
        or any(card and _sees_suits(card) for _, _, (card, *_), _ in choices),
        "cardsOpen": _cards_open(entry),
        "shown": shown_cards(entry.bet),
        "pays": [net_pays(each) for each in entry.bet.bets],
        "choices": [
            {
                "name": name,
                "bet": bet,
                "card": card and card_data(card),
                "later": [_changes(card, each) for each in later if card and each],
                "anchor": anchor,
            }
            for name, bet, (card, *later), anchor in choices
        ],
    }


def net_pays(bet: BetFile) -> list[float]:
    return [float(pay) for pay in bet.pay_table.pays] if isinstance(bet, Bet) else []


def _cards_open(entry: Entry) -> int | None:
    """Returns about how many cards are dealt before the bet's last round, unless the cut ends it."""
    shoe, rules, last_round = entry.bet.table.shoe, entry.bet.table.rules, entry.bet.table.last_round
    if shoe.rounds and isinstance(rules, BlackjackRules):
        return max(1, round((min(shoe.rounds, last_round or shoe.rounds) - 1) * rules.usual_cards_per_round))
    cards_a_round = (shoe.size - shoe.cards_behind_cut) / entry.study.rounds_per_shoe
    return last_round and max(1, round((last_round - 1) * cards_a_round))


def _choices(entry: Entry) -> Iterator[tuple[str, int, list[CountCard | None], str]]:
    """Yields each count's title, bet, card at each trigger and anchor, the best first.

    A bet may have none.
    """
    counts = [*filter(has_a_card, counts_worth_showing(entry.study, entry.bet.table.game))]
    counts.sort(key=lambda count: count is not entry.best)
    counted = set()
    for count in counts:
        later = later_triggers(entry.study) if count is entry.best else ()
        for bet, card in enumerate(count.cards):
            if card and not is_blank(card):
                counted.add(bet)
                title = f"{entry.bet.bets[bet].name}: " * entry.is_combination + count.title
                cards = [card, *(each.cards[bet] or card for each in later)]
                yield title, bet, [*cards], f"card-{entry.number_of(count)}"
    for bet, each in enumerate(entry.bet.bets):
        if bet not in counted:
            yield each.name, bet, [None], ""


def _changes(card: CountCard, later: CountCard) -> Data:
    own = card_data(card)
    return {key: value for key, value in card_data(later).items() if value != own[key]}


def _sees_suits(card: CountCard) -> bool:
    return refine(BY_RANK, count_of(card).classes) != BY_RANK


def card_data(card: CountCard) -> Data:
    return dict(vars(count_of(card)))
