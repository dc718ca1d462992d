"""A count's card in words: what to keep, and when to bet."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from betverdict.blackjack.model.findings import WarDetails
from betverdict.model.bet import Bet, BetFile, Wager
from betverdict.model.cards import RANKS, rank_of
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
from betverdict.model.tags import Tags, parse_tag_key, tags_by_card, tags_for
from betverdict.text import card_terms, figures
from betverdict.text.card_phrases import one_card, plural, ranks_in_short
from betverdict.text.offer_text import shown_in_words

_COMPARISONS = {">=": "{} or more", ">": "above {}", "<=": "{} or less", "<": "below {}"}
_FACES = {"A": 1, "T": 10, "J": 11, "Q": 12, "K": 13}
_LINE = 80  # characters
_MOST_EXCEPTIONS_SPELLED_OUT = 3
_BY_THE_DECKS = "by the decks that you have not seen"
_BY_THE_CARDS = "by the number of cards that you have not seen, and multiply by 52"

AIMS = ("Most money", "Least risk")  # of a count's own trigger, and of its steadiest


def printed_tags(tags: Tags, shoe: Shoe) -> dict[str, str]:
    """Returns every card's tag, zeros too."""
    is_in_full = tags.keys() == set(RANKS[:10]) and all(shoe.cards)  # as most fitted tags are
    in_full = (
        {rank: tags[rank] for rank in RANKS[:10]}
        if is_in_full
        else tags and tags_for(tags_by_card(tags), shoe.cards)
    )
    return {key: figures.plain(tag, plus=True) for key, tag in in_full.items()}


def is_blank(card: CountCard) -> bool:
    return isinstance(card, TagCard | Scorecard) and not any(card.tags.values())


def key_note(keys: list[str], shoe: Shoe, tags: Mapping[str, str] | None = None) -> str:
    """Returns what the keys leave unsaid.

    Given the printed tags, it says which one a card with two keys takes.
    """
    faces = [face for face, card in zip("JQK", (40, 44, 48), strict=True) if any(shoe.cards[card : card + 4])]
    covered = [face for face in faces if face not in keys]
    tens = ["10"] if any(shoe.cards[36:40]) else []
    notes = [f"T stands for {', '.join(tens + covered)}."] if "T" in keys and covered else []
    overlaps = {key: wider for key in keys if (wider := _wider_key(key, keys))}
    if overlaps and not tags:
        notes.append("A tag for a colour or a single card replaces its rank’s.")
    elif tags:
        notes += [
            f"{_key_in_words(key)} ({key}) takes {tags[key]} alone, not the {tags[wider]} of {wider}."
            for key, wider in [*overlaps.items()][:_MOST_EXCEPTIONS_SPELLED_OUT]
        ]
        if len(overlaps) > _MOST_EXCEPTIONS_SPELLED_OUT:
            notes.append("So does each other card that has a tag of its own.")
    return " ".join(notes)


def _wider_key(key: str, keys: Sequence[str]) -> str | None:
    """Returns the rank under which a single card, or a rank's colour, would otherwise fall."""
    ranks = [key[0], "T"] if key[0] in "JQK" else [key[0]]
    return next((rank for rank in ranks if rank in keys), None) if len(key) > 1 else None


def _key_in_words(key: str) -> str:
    card, *others = parse_tag_key(key).cards
    return f"Each of the {key.split()[1]} {plural(rank_of(card))}" if others else f"The {one_card(card)}"


class Situations(NamedTuple):
    names: list[str]
    trigger: str | None  # None where they all have the one that the steps give
    steady_trigger: str | None = None  # for the least risk, where that differs


def _has_own_triggers(card: CountCard) -> bool:
    return any(card.situations.values())


def situation_rows(card: CountCard, steady: CountCard | None = None) -> list[Situations]:
    """Those that share a trigger share a row, and the amounts are added in already."""

    def in_order(name: str) -> list[tuple[int, str]]:
        words = re.findall(r"\w+", name)
        return [(int(word), "") if word.isdigit() else (_FACES.get(word, 99), word) for word in words]

    def trigger(each: CountCard | None, name: str) -> str | None:
        if each is None or not _has_own_triggers(card):
            return None
        return figures.plain((count_of(each).thresholds[0].threshold or 0) + each.situations[name], plus=True)

    rows: dict[tuple[str | None, str | None], list[str]] = {}
    for name in sorted(card.situations, key=lambda name: (card.situations[name], in_order(name))):
        rows.setdefault((trigger(card, name), trigger(steady, name)), []).append(name)
    return [Situations(names, *triggers) for triggers, names in rows.items()]


def has_a_long_list(card: CountCard) -> bool:
    return len(card.situations) > MOST_SITUATIONS


def _situation_lines(row: Situations) -> list[str]:
    """No name is split between lines, and each line has its trigger."""
    end = f": {', '.join(filter(None, [row.trigger, row.steady_trigger]))}" if row.trigger else ""
    lines: list[str] = []
    for name in row.names:
        if lines and len(f"{lines[-1]} · {name}{end}") <= _LINE:
            lines[-1] += f" · {name}"
        else:
            lines.append(f"  {name}")
    return [line + end for line in lines]


def steps(card: CountCard, file: BetFile | None = None, steady: CountCard | None = None) -> list[str]:
    """`steady` is the same count at its thresholds for the least risk, where those differ."""
    if card.kind == "always":
        where = " on cards that are listed below, and never on others" if card.situations else ""
        return [f"Keep no count. Bet whenever it is offered{where}."]
    keep, *decide = _counting_steps(card, steady)
    if file and file.table.shoe.size < 52 and not file.table.shoe.decks:
        decide = [step.replace(_BY_THE_DECKS, _BY_THE_CARDS) for step in decide]
    elif file and file.table.shoe.removed:
        decide = [step.replace("by the decks", "by the decks of 52 cards") for step in decide]
    if card.situations:
        decide.insert(0, "Pass unless the cards shown are listed below.")
    if file and (shown := shown_in_words(file)):
        decide.insert(0, f"Count {shown} before you decide.")
    return [f"{keep} Start again at every shuffle.", *decide]


def when_to_add(war: WarDetails) -> str:
    """Returns War Blackjack's last step.

    First cards that add against the same up cards are listed together.
    """
    firsts: dict[str, list[int]] = {}
    for first, row in enumerate(war.adds, start=1):
        if any(row):
            firsts.setdefault(ranks_in_short([up for up, adds in enumerate(row, 1) if adds]), []).append(
                first
            )
    if not firsts:
        return "When you win the war, always collect."
    cases = "; ".join(f"{ranks_in_short(ranks)} against {ups}" for ups, ranks in firsts.items())
    add = "When you win the war, add the winnings to your main bet on these first cards and up cards"
    return f"{add}: {cases}. Otherwise collect."


def trigger_in_words(card: CountCard) -> str:
    """Returns the trigger in a form such as "+4 or more"."""
    count = count_of(card)
    trigger = figures.plain(count.thresholds[0].threshold or 0, plus=not count.tallies)
    return _COMPARISONS[count.comparison].format("the listed trigger" if _has_own_triggers(card) else trigger)


def _counting_steps(card: CountCard, steady: CountCard | None) -> list[str]:
    count, meets = count_of(card), trigger_in_words(card)
    add = f"Start at {figures.plain(count.start, plus=True)}, and add the tag of each card that you see."
    tally = "Start each tally at the figure shown, and take one off for each such card that you see."
    one_column = ", in the column for the most money or for the least risk" if steady else ""
    if steady and not _has_own_triggers(card):
        meets = f"{meets} for the most money, or {trigger_in_words(steady)} for the least risk"
    else:
        meets += one_column
    match count.statistic:
        case "running" if isinstance(card, Scorecard):
            row = "Find the row for the cards that you have not seen."
            return [add, row, f"Bet when the count is that row’s threshold or more{one_column}."]
        case "running":
            return [add, f"Bet when the count is {meets}."]
        case "per-deck":
            divide = "Divide by the decks that you have not seen, without rounding."
            return [add, divide, f"Bet when the result is {meets}."]
        case "spread":
            low, high = ("lower", "higher") if len(count.tallies) == 2 else ("lowest", "highest")
            divide = f"Take the {low} tally from the {high}, and divide by the decks that you have not seen."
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
    return [*words, f"Bet when the sum is {threshold}{one_column}. The total of the tallies picks the row."]


def depth_rows(
    *cards: Scorecard | SuitsCard, steady: Sequence[CountCard | None] = ()
) -> list[tuple[str, ...]]:
    """Returns cards unseen; then, for each card on the sheet, its weight if it has one, and its threshold.

    Where `steady` has a card in the same place, that one's threshold follows.
    """
    aims = [
        [each for each in pair if isinstance(each, Scorecard | SuitsCard)]
        for pair in zip_longest(cards, steady)
    ]
    rows: list[tuple[str, ...]] = []
    above = None
    for floor in sorted(
        {row.cards_left for pair in aims for each in pair for row in each.depths}, reverse=True
    ):
        cells = [figures.between(floor or None, above)]
        for card, pair in zip(cards, aims, strict=True):
            depths = [next(row for row in each.depths if row.cards_left <= floor) for each in pair]
            if has_weights(card):
                is_used = any(row.threshold is not None for row in depths)
                cells.append(figures.fixed(depths[0].weight) if is_used else figures.NO_FIGURE)
            plus = isinstance(card, Scorecard)
            cells += [
                "never" if row.threshold is None else figures.fixed(row.threshold, plus=plus)
                for row in depths
            ]
        rows.append(tuple(cells))
        above = floor - 1
    return rows


def depth_headings(card: CountCard, steady: CountCard | None = None) -> list[str]:
    return ["Weight"] * has_weights(card) + ([*AIMS] if steady else ["Threshold"])


def shared_headings(file: BetFile, steady: Sequence[CountCard | None]) -> list[str]:
    """Returns the headings for a scorecard with several bets on it."""
    return [
        heading
        for bet, other in zip_longest(file.bets, steady)
        for heading in ([f"{bet.name}, {aim.lower()}" for aim in AIMS] if other else [bet.name])
    ]


def has_weights(card: CountCard) -> bool:
    return isinstance(card, SuitsCard) and bool(card.tags)


def in_full(
    card: CountCard,
    shoe: Shoe,
    file: BetFile | None = None,
    steady: CountCard | None = None,
    war: WarDetails | None = None,
    bet: Bet | Wager | None = None,
) -> str:
    """Returns the whole card as plain text. `bet` says which of a combination's it is for."""
    lines = []
    if isinstance(card, SuitsCard | SuitSpreadCard | PairsCard):
        lines.append("Tallies: " + ", ".join(f"{key} {start}" for key, start in card.tallies.items()))
    if isinstance(card, TagCard | Scorecard | SuitsCard) and (tags := printed_tags(card.tags, shoe)):
        lines.append(
            "Tags: "
            + ", ".join(f"{key} {tag}" for key, tag in tags.items())
            + f". {key_note([*tags], shoe, tags)}"
        )
    lines += steps(card, file, steady)
    if war:
        lines.append(when_to_add(war))
    if steady and _has_own_triggers(card):
        lines.append(f"Cards shown: {', '.join(AIMS).lower()}")
    lines += [line for row in situation_rows(card, steady) for line in _situation_lines(row)]
    if isinstance(card, Scorecard | SuitsCard):
        lines.append(f"Cards unseen: {', '.join(depth_headings(card, steady)).lower()}")
        lines += [f"  {cards}: {', '.join(values)}" for cards, *values in depth_rows(card, steady=[steady])]
    if file:
        lines += map(card_terms.as_text, card_terms.terms(file, [bet] if bet else ()))
    return "\n".join(lines)
