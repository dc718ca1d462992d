"""Blackjack's rules in words, for pages, count cards, the rule picker and the felt."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from betverdict.blackjack.model.bonus import Bonus
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.model.table import Shoe
from betverdict.text import figures
from betverdict.text.sentences import removed_in_words

_NOT_POSTED = (
    *("hit_soft_17", "blackjack_pays", "bonuses", "free_split_fives"),
    *("double_on", "double_after_split", "max_hands", "resplit_aces", "hit_split_aces"),
)


class Said(NamedTuple):
    phrase: str
    sentence: str


def in_full(rules: BlackjackRules) -> str:
    peeks = f"{'peeks' if rules.peek else 'does not peek'} for a natural, which"
    looks = "shows both cards. A natural" if rules.dealer_exposed else peeks
    dealer = (
        f"The dealer {'hits' if rules.hit_soft_17 else 'stands on'} soft 17 and "
        f"{looks} pays {figures.odds(rules.blackjack_pays)}."
    )
    aces = "" if rules.max_hands == 2 else " (aces too)" if rules.resplit_aces else " (aces only once)"
    after_a_split = f"{'also' if rules.double_after_split else 'but not'} after a split"
    splits = (
        f"{after_a_split}, and may split to {rules.max_hands} hands{aces}"
        if rules.max_hands > 1
        else "and may not split"
    )
    sentences = (each.sentence for each in _rarer(rules).values())
    return " ".join(
        [dealer, f"A player may double on {_doubles(rules)}, {splits}.", _surrender(rules), *sentences]
    )


def _doubles(rules: BlackjackRules) -> str:
    return " or ".join(map(str, rules.double_on)) or (
        "any total" if rules.double_any_cards else "any two cards"
    )


def _surrender(rules: BlackjackRules) -> str:
    early = "Early surrender, which loses only half the bet even to a natural, is allowed against"
    if rules.early_surrender == "any":
        return f"{early} any up card."
    if rules.early_surrender == "ten":
        late = "late" if rules.late_surrender else "no"
        return f"{early} every up card but an ace. Against an ace there is {late} surrender."
    return "Late surrender is allowed." if rules.late_surrender else "There is no surrender."


def _rarer(rules: BlackjackRules) -> dict[str, Said]:
    """Returns by its key each rule that takes a sentence of its own, where the game has it."""
    free_splits = ", and to split any pair but tens" * (rules.max_hands > 1)
    takes = (
        "only the first bet"
        if rules.no_peek_loses == "original"
        else "bust stakes, and one bet from each other hand"
    )
    later = ", even against a later natural" * (not rules.peek)
    times = "twice" if rules.doubles == 2 else "three times"
    said = {
        "hit_split_aces": Said("hit split aces", "Split aces are played on like any other split hand."),
        "charlie": Said(
            f"{rules.charlie}-card Charlie",
            f"A hand of {rules.charlie} cards that has not bust wins, unless the dealer has a natural.",
        ),
        "no_peek_loses": Said(f"{rules.no_peek_loses} bets only", f"A dealer’s natural takes {takes}."),
        "free_bet": Said(
            "free doubles and splits",
            f"The house puts up a free bet to double a two-card hard 9 to 11{free_splits}. "
            "A free bet is paid if it wins, and otherwise costs nothing.",
        ),
        "push_22": Said(
            "dealer’s 22 pushes", "A dealer’s 22 pushes every hand that has not already won or bust."
        ),
        "ties": Said("ties lose", "The dealer wins equal totals."),
        "blackjack_tie": Said("a natural always wins", "A player’s natural beats the dealer’s."),
        "twenty_one_wins": Said("21 always wins", f"A hand that reaches 21 wins at once{later}."),
        "double_any_cards": Said("double any number of cards", "A hand may double with any number of cards."),
        "doubles": Said(f"double {times}", f"A hand may double {times}, and takes one card each time."),
        "double_up_to": Said(
            f"raise to {rules.double_up_to} times the stake",
            f"A double may multiply the stake by up to {rules.double_up_to}.",
        ),
        "double_ace_as_one": Said(
            "doubled aces count 1", "An ace that a hand holds when it doubles counts 1."
        ),
        "rescue": Said("rescue", "A doubled hand may be rescued, which gives up half of its stake."),
        "dealer_exposed": Said("both dealer’s cards shown", "There is no insurance."),
        "bonuses": Said(
            "bonuses", f"A winning hand that has not doubled is paid {'; '.join(bonuses(rules))}."
        ),
    }
    return {key: each for key, each in said.items() if key in rules.unusual()}


def bonuses(rules: BlackjackRules) -> list[str]:
    """Returns a phrase for each pay."""
    by_pay = groupby(sorted(rules.bonuses, key=lambda each: each.pays), lambda each: each.pays)
    return [f"{figures.odds(pays)} for {', '.join(map(_named, same))}" for pays, same in by_pay]


def _named(bonus: Bonus) -> str:
    return f"{bonus.name} ({bonus})" if bonus.name else str(bonus)


def phrases(rules: BlackjackRules) -> dict[str, str]:
    """Returns a few words for each unusual rule, by its key."""
    common = {
        "hit_soft_17": "dealer hits soft 17",
        "double_on": f"double on {_doubles(rules)}",
        "double_after_split": "no double after a split",
        "max_hands": f"split to {rules.max_hands} hands" if rules.max_hands > 1 else "no splits",
        "resplit_aces": "resplit aces",
        "late_surrender": "late surrender",
        "early_surrender": "early surrender" + ", but not against an ace" * (rules.early_surrender == "ten"),
        "peek": "no hole card",
        "blackjack_pays": f"a natural pays {figures.odds(rules.blackjack_pays)}",
        "free_split_fives": "split fives",
    }
    every = common | {key: each.phrase for key, each in _rarer(rules).items()}
    return {key: every[key] for key in rules.unusual()}


def worth_rows(rules: BlackjackRules, shoe: Shoe, worth: Mapping[str, float]) -> list[tuple[str, float]]:
    """Returns each rule's name and its worth, with the player's best first and each bonus after them."""
    names = phrases(rules) | {"without": f"no {removed_in_words(shoe)}" if shoe.removed else ""}
    names |= {"bonuses": "all the bonuses"}
    for number, bonus in enumerate(rules.bonuses, start=1):
        names[f"bonus.{number}"] = f"{figures.odds(bonus.pays)} for {_named(bonus)}"
    keys = sorted(worth, key=lambda key: (key.startswith("bonus."), -worth[key]))
    return [(_capitalised(names[key]), worth[key]) for key in keys]


def _capitalised(words: str) -> str:
    return words[0].upper() + words[1:]


def how_to_play(rules: BlackjackRules) -> str:
    """Returns what a side bet's figures assume of its player."""
    fives = f", and {'split' if rules.free_split_fives else 'double'} fives" * (rules.max_hands > 1)
    play = f"Take every free bet{fives}. Otherwise play" if rules.takes_free_bets else "Play"
    return f"{play} basic strategy."


def on_the_felt(rules: BlackjackRules) -> list[str]:
    """Returns what a casino would post, beyond the lettering and what the buttons show."""
    posted = {key: words for key, words in phrases(rules).items() if key not in _NOT_POSTED}
    return [*map(_capitalised, posted.values()), *bonuses(rules)]


def lettering(rules: BlackjackRules) -> str:
    dealer = "hits soft 17" if rules.hit_soft_17 else "stands on 17"
    return f"Blackjack pays {figures.odds(rules.blackjack_pays)} · Dealer {dealer}"
