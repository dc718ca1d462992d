"""Blackjack's rules in words, for pages, count cards, the rule picker and the felt."""

from collections.abc import Iterator
from typing import NamedTuple

from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.text import figures


class Said(NamedTuple):
    phrase: str
    sentence: str


def in_full(rules: BlackjackRules) -> str:
    dealer = (
        f"The dealer {'hits' if rules.hit_soft_17 else 'stands on'} soft 17 and "
        f"{'peeks' if rules.peek else 'does not peek'} for a natural, "
        f"which pays {figures.odds(rules.blackjack_pays)}."
    )
    aces = "" if rules.max_hands == 2 else " (aces too)" if rules.resplit_aces else " (aces only once)"
    after_a_split = f"{'also' if rules.double_after_split else 'but not'} after a split"
    splits = f"{after_a_split}, and may split to {rules.max_hands} hands{aces}"
    player = (
        f"A player may double on {doubles(rules)}, {splits if rules.max_hands > 1 else 'and may not split'}."
    )
    return " ".join([dealer, player, _surrender(rules), *(each.sentence for each in rarer(rules))])


def doubles(rules: BlackjackRules) -> str:
    return "any two cards" if rules.double_on == "any" else f"hard {rules.double_on.replace('-', ' to ')}"


def _surrender(rules: BlackjackRules) -> str:
    early = "Early surrender, which loses only half the bet even to a natural, is allowed against"
    if rules.early_surrender == "any":
        return f"{early} any up card."
    if rules.early_surrender == "ten":
        late = "late" if rules.late_surrender else "no"
        return f"{early} every up card but an ace. Against an ace there is {late} surrender."
    return "Late surrender is allowed." if rules.late_surrender else "There is no surrender."


def rarer(rules: BlackjackRules) -> Iterator[Said]:
    """Yields each rule that most games lack."""
    if rules.hit_split_aces and rules.max_hands > 1:
        yield Said("hit split aces", "Split aces are played on like any other split hand.")
    if rules.charlie:
        wins = f"A hand of {rules.charlie} cards that has not bust wins, unless the dealer has a natural."
        yield Said(f"{rules.charlie}-card Charlie", wins)
    if rules.free_bet:
        splits = ", and to split any pair but tens" * (rules.max_hands > 1)
        yield Said(
            "free doubles and splits",
            f"The house puts up a free bet to double a two-card hard 9 to 11{splits}. "
            "A free bet is paid if it wins, and otherwise costs nothing.",
        )
    if rules.push_22:
        yield Said("dealer’s 22 pushes", "A dealer’s 22 pushes every hand that has not already won or bust.")


def how_to_play(rules: BlackjackRules) -> str:
    """Returns what a side bet's figures assume of its player."""
    fives = f", and {'split' if rules.free_split_fives else 'double'} fives" * (rules.max_hands > 1)
    play = f"Take every free bet{fives}. Otherwise play" if rules.takes_free_bets else "Play"
    return f"{play} basic strategy."


def on_the_felt(rules: BlackjackRules) -> list[str]:
    phrases = ["surrender"] * rules.has_surrender + ["no hole card"] * (not rules.peek)
    return [each[0].upper() + each[1:] for each in (*phrases, *(said.phrase for said in rarer(rules)))]
