"""A count's card in words: what to keep, and when to bet."""

import re
from typing import NamedTuple

from betverdict.model.bet import BetFile
from betverdict.model.cards import RANKS
from betverdict.model.count_cards import (
    CountCard,
    PairsCard,
    Scorecard,
    SuitsCard,
    SuitSpreadCard,
    TagCard,
)
from betverdict.model.effort import MOST_SITUATIONS
from betverdict.model.strategy import count_of
from betverdict.model.table import Shoe
from betverdict.model.tags import Tags, tags_by_card, tags_for
from betverdict.text import figures
from betverdict.text.offer_text import shown_in_words

_COMPARISONS = {">=": "{} or more", ">": "above {}", "<=": "{} or less", "<": "below {}"}
_FACES = {"A": 1, "T": 10, "J": 11, "Q": 12, "K": 13}
_LINE = 80  # characters


def printed_tags(tags: Tags, shoe: Shoe) -> dict[str, str]:
    """Every card's tag, zeros too."""
    is_in_full = tags.keys() == set(RANKS[:10]) and all(shoe.cards)  # as most fitted tags are
    in_full = (
        {rank: tags[rank] for rank in RANKS[:10]}
        if is_in_full
        else tags and tags_for(tags_by_card(tags), shoe.cards)
    )
    return {key: figures.plain(tag, plus=True) for key, tag in in_full.items()}


def key_note(keys: list[str], shoe: Shoe) -> str:
    """What the keys leave unsaid."""
    faces = [face for face, card in zip("JQK", (40, 44, 48), strict=True) if any(shoe.cards[card : card + 4])]
    covered = [face for face in faces if face not in keys]
    tens = ["10"] if any(shoe.cards[36:40]) else []
    notes = [f"T stands for {', '.join(tens + covered)}."] if "T" in keys and covered else []
    if any(key[0] in keys and len(key) > 1 for key in keys):
        notes.append("A tag for a colour or a single card replaces its rank’s.")
    return " ".join(notes)


class Situations(NamedTuple):
    names: list[str]
    trigger: str | None  # None where they all have the one that the steps give


def _has_own_triggers(card: CountCard) -> bool:
    return any(card.situations.values())


def situation_rows(card: CountCard) -> list[Situations]:
    """Those that share a trigger share a row, and the amounts are added in already."""

    def in_order(name: str) -> list[tuple[int, str]]:
        words = re.findall(r"\w+", name)
        return [(int(word), "") if word.isdigit() else (_FACES.get(word, 99), word) for word in words]

    usual, names = count_of(card).thresholds[0].threshold or 0, sorted(card.situations, key=in_order)
    return [
        Situations(
            [name for name in names if card.situations[name] == amount],
            figures.plain(usual + amount, plus=True) if _has_own_triggers(card) else None,
        )
        for amount in sorted(set(card.situations.values()))
    ]


def has_a_long_list(card: CountCard) -> bool:
    return len(card.situations) > MOST_SITUATIONS


def _situation_lines(row: Situations) -> list[str]:
    """No name is split between lines, and each line has its trigger."""
    end = f": {row.trigger}" if row.trigger else ""
    lines: list[str] = []
    for name in row.names:
        if lines and len(f"{lines[-1]} · {name}{end}") <= _LINE:
            lines[-1] += f" · {name}"
        else:
            lines.append(f"  {name}")
    return [line + end for line in lines]


def steps(card: CountCard, file: BetFile | None = None) -> list[str]:
    if card.kind == "always":
        where = " on cards that are listed below, and never on others" if card.situations else ""
        return [f"Keep no count. Bet whenever it is offered{where}."]
    keep, *decide = _counting_steps(card)
    if file and file.table.shoe.removed:
        decide = [step.replace("by the decks", "by the decks of 52 cards") for step in decide]
    if card.situations:
        decide.insert(0, "Pass unless the cards shown are listed below.")
    if file and (shown := shown_in_words(file)):
        decide.insert(0, f"Count {shown} before you decide.")
    return [keep, *decide]


def _counting_steps(card: CountCard) -> list[str]:
    count = count_of(card)
    add = f"Start at {figures.plain(count.start, plus=True)}, and add the tag of each card that you see."
    tally = "Start each tally at the figure shown, and take one off for each such card that you see."
    trigger = figures.plain(count.thresholds[0].threshold or 0, plus=not count.tallies)
    meets = _COMPARISONS[count.comparison].format(
        "the listed trigger" if _has_own_triggers(card) else trigger
    )
    match count.statistic:
        case "running" if isinstance(card, Scorecard):
            row = "Find the row for the cards that you have not seen."
            return [add, row, "Bet when the count is that row’s threshold or more."]
        case "running":
            return [add, f"Bet when the count is {meets}."]
        case "per-deck":
            divide = "Divide by the decks that you have not seen, without rounding."
            return [add, divide, f"Bet when the result is {meets}."]
        case "spread":
            divide = "Take the lowest tally from the highest, and divide by the decks that you have not seen."
            return [tally, divide, f"Bet when the result is {meets}."]
        case "pairs":
            divide = "Add up r(r−1) for each tally r. With n the total of the tallies, divide n(n−1) by that."
            return [
                tally,
                divide,
                "Two cards will pair once in that many tries.",
                f"Bet when that number is {meets}.",
            ]
    words = [tally, "Square each tally’s distance from the average tally, and add the squares."]
    if any(count.tags):
        words.insert(1, f"Keep a rank count too: {add.lower()}")
        words.append("Add the rank count times the weight in your row.")
    threshold = _COMPARISONS[count.comparison].format("the threshold")
    return [*words, f"Bet when the sum is {threshold}. The total of the tallies picks the row."]


def depth_rows(*cards: Scorecard | SuitsCard) -> list[tuple[str, ...]]:
    """Cards unseen; then, for each card on the sheet, its weight if it has one, and its threshold."""
    rows: list[tuple[str, ...]] = []
    above = None
    for floor in sorted({row.cards_left for card in cards for row in card.depths}, reverse=True):
        cells = [figures.between(floor or None, above)]
        for card in cards:
            row = next(row for row in card.depths if row.cards_left <= floor)
            if has_weights(card):
                cells.append(figures.NO_FIGURE if row.threshold is None else figures.fixed(row.weight))
            plus = isinstance(card, Scorecard)
            cells.append("never" if row.threshold is None else figures.fixed(row.threshold, plus=plus))
        rows.append(tuple(cells))
        above = floor - 1
    return rows


def has_weights(card: CountCard) -> bool:
    return isinstance(card, SuitsCard) and bool(card.tags)


def in_full(card: CountCard, shoe: Shoe, file: BetFile | None = None) -> str:
    """The whole card as plain text."""
    lines = []
    if isinstance(card, SuitsCard | SuitSpreadCard | PairsCard):
        lines.append("Tallies: " + ", ".join(f"{key} {start}" for key, start in card.tallies.items()))
    if isinstance(card, TagCard | Scorecard | SuitsCard) and (tags := printed_tags(card.tags, shoe)):
        lines.append(
            "Tags: " + ", ".join(f"{key} {tag}" for key, tag in tags.items()) + f". {key_note([*tags], shoe)}"
        )
    lines += steps(card, file)
    lines += [line for row in situation_rows(card) for line in _situation_lines(row)]
    if isinstance(card, Scorecard | SuitsCard):
        lines.append(f"Cards unseen: {'weight, ' if has_weights(card) else ''}threshold")
        lines += [f"  {cards}: {', '.join(values)}" for cards, *values in depth_rows(card)]
    return "\n".join(lines)
