"""The site's games of blackjack, by the rules that tell them apart. The rule picker lists them."""

from collections.abc import Sequence
from typing import NamedTuple

from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.model.variants import VARIANTS, with_variant
from betverdict.site.entry import Entry
from betverdict.text import figures, rule_text
from betverdict.text.sentences import shoe_in_short

_SURRENDER = {None: "", "ten": "early, but not against an ace", "any": "early"}
_ASKED_APART = (
    "hit_soft_17",
    "late_surrender",
    "early_surrender",
    "double_after_split",
    "blackjack_pays",
    "peek",
)


class Game(NamedTuple):
    entry: Entry
    rules: dict[str, str]  # an answer to each of the picker's questions

    @property
    def title(self) -> str:
        variant = self.rules["Game"]
        usual = _answers(with_variant(variant if variant in VARIANTS else None, {}), "") | {
            "Game": "Blackjack"
        }
        unusual = (
            _in_a_title(question, answer)
            for question, answer in self.rules.items()
            if question in ("Shoe", "On soft 17, the dealer") or answer != usual[question]
        )
        return ", ".join(unusual)


def main_games(entries: Sequence[Entry]) -> list[Entry]:
    return [each for entry in entries for each in entry.verdicts if each.table_page]


def rules_of(entry: Entry) -> dict[str, str]:
    rules = entry.bet.table.rules
    assert isinstance(rules, BlackjackRules)
    return _answers(rules, shoe_in_short(entry.bet.table.shoe))


def games_of(entries: Sequence[Entry]) -> list[Game]:
    """Of games with the same rules, the one with no side bet stands for all."""
    games: dict[tuple[str, ...], Game] = {}
    for entry in sorted(main_games(entries), key=lambda each: bool(each.bet.plans[0].side_bets)):
        games.setdefault(tuple(rules_of(entry).values()), Game(entry, rules_of(entry)))
    return sorted(
        games.values(),
        key=lambda game: (
            game.rules["Game"] != "Blackjack",
            game.entry.bet.table.shoe.size,
            len(game.title),
            game.title,
        ),
    )


def questions(games: Sequence[Game]) -> dict[str, list[str]]:
    """Returns the questions that have more than one answer."""
    answers = {
        question: [*dict.fromkeys(game.rules[question] for game in games)] for question in games[0].rules
    }
    return {question: each for question, each in answers.items() if each[1:]}


def _answers(rules: BlackjackRules, shoe: str) -> dict[str, str]:
    own, of_its_game = rule_text.phrases(rules), rule_text.phrases(with_variant(rules.variant, {}))
    changed = {key: words for key, words in own.items() if words != of_its_game.get(key)}
    changed |= {key: f"without “{words}”" for key, words in of_its_game.items() if key not in own}
    if rules.bonuses and rules.bonuses != with_variant(rules.variant, {}).bonuses:
        changed["bonuses"] = ", ".join(rule_text.bonuses(rules))
    others = [words for key, words in changed.items() if key not in _ASKED_APART]
    others += [figures.counted(rules.seats, "seat")] * (rules.seats > 1)
    return {
        "Game": rules.variant or "Blackjack",
        "Shoe": shoe,
        "On soft 17, the dealer": "hits" if rules.hit_soft_17 else "stands",
        "Surrender": _SURRENDER[rules.early_surrender] or ("late" if rules.late_surrender else "none"),
        "Double after a split": "yes" if rules.double_after_split else "no",
        "A natural pays": figures.odds(rules.blackjack_pays),
        "Hole card": "yes" if rules.peek else "no",
        "Other rules": ", ".join(others) or "the usual",
    }


def _in_a_title(question: str, answer: str) -> str:
    return {
        "On soft 17, the dealer": "dealer hits soft 17" if answer == "hits" else "dealer stands on soft 17",
        "Surrender": f"surrender {answer}" if "," in answer else f"{answer.replace('none', 'no')} surrender",
        "Double after a split": "no double after a split",
        "Hole card": "no hole card" if answer == "no" else "with a hole card",
    }.get(question, answer)
