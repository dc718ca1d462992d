"""Reads a bet file, fills in its defaults, and checks what spans its keys."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from betverdict.betfile import schema
from betverdict.betfile.conditions import parse_condition
from betverdict.betfile.document import Document, apply_override, parse_toml, read_text, validate
from betverdict.betfile.values import plain_number
from betverdict.errors import InputError, located
from betverdict.model.bet import Bet, GivenCount, Outcome, Published, Scenario
from betverdict.model.cards import BY_RANK, SUITS, refine
from betverdict.model.conditions import Expression, last_draw_card, reads_suits
from betverdict.model.count_cards import SuitSpreadCard, TagCard
from betverdict.model.table import BaccaratRules, BlackjackRules, DrawRules, Rules, Shoe, Table, stack_of
from betverdict.model.tags import tags_by_card

FORMAT = 1


def load_bet(path: Path, overrides: Sequence[str] = ()) -> Bet:
    with located(path):
        return parse_bet(read_text(path), path.stem, overrides)


def parse_bet(text: str, slug: str, overrides: Sequence[str] = ()) -> Bet:
    document = parse_toml(text)
    for override in overrides:
        with located(f"--set {override}"):
            apply_override(document, override)
    file = _validated(document)

    outcomes = tuple(
        Outcome(each.name or each.when, each.when, parse_condition(each.when, file.game), each.pays)
        for each in file.outcome
    )
    conditions = [outcome.condition for outcome in outcomes]
    shoe = _shoe(file)
    if not shoe.suited and (reads_suits(*conditions) or any(map(_counts_suits, file.count))):
        raise InputError(
            "shoe.cards: this bet or one of its counts reads suits, so give each card one, as in 7h"
        )
    for name, times in Counter(count.name for count in file.count).items():
        if times > 1:
            raise InputError(f"count: {times} counts are named {name!r}")
    # Published figures are about the bet as its file has it.
    changed = any(not override.strip().startswith(("scenario", "published")) for override in overrides)
    return Bet(
        slug=slug,
        name=file.name,
        summary=file.summary,
        table=Table(shoe, _rules(file, conditions)),
        outcomes=outcomes,
        published=() if changed else tuple(_published(file, shoe)),
        counts=tuple(_given_count(count, shoe) for count in file.count),
        scenario=_scenario(file),
        text=text,
    )


def _validated(document: Document) -> schema.BetFile:
    version = document.get("format", FORMAT)
    if type(version) is int and version != FORMAT:
        raise InputError(f"format: this version of betverdict reads format {FORMAT}, not {version}")
    game = str(document.get("game")).strip().lower()
    if game not in schema.FILE_FOR_GAME:
        return validate(schema.BetFile, document)
    return validate(schema.FILE_FOR_GAME[game], document, context=game)


def _shoe(file: schema.BetFile) -> Shoe:
    section, baccarat = file.shoe, file.game == "baccarat"
    cards = (section.decks,) * 52 if section.decks else stack_of(section.cards or [])
    size = sum(cards)
    for key in ("cards_behind_cut", "burn"):
        if isinstance(value := getattr(section, key), int) and value >= size:
            raise InputError(f"shoe.{key}: {value} leaves nothing to deal from a shoe of {size} cards")
    usual_cut = 14 if baccarat else size // 4
    return Shoe(
        cards=cards,
        cards_behind_cut=usual_cut if section.cards_behind_cut is None else section.cards_behind_cut,
        extra_round=baccarat if section.extra_round is None else section.extra_round,
        burn=("baccarat" if baccarat else 0) if section.burn is None else section.burn,
        suited=all(card.suit is not None for card in section.cards or []),
    )


def _rules(file: schema.BetFile, conditions: Sequence[Expression]) -> Rules:
    if isinstance(file, schema.DrawFile):
        return DrawRules(file.rules.cards_per_round or last_draw_card(*conditions), file.rules.burn_per_round)
    if isinstance(file, schema.BlackjackFile):
        return BlackjackRules(**{key: value for key, value in file.rules if value is not None})
    return BaccaratRules()


def _counts_suits(count: schema.CountSection) -> bool:
    return count.tags is None or refine(BY_RANK, tags_by_card(count.tags)) != BY_RANK


def _given_count(count: schema.CountSection, shoe: Shoe) -> GivenCount:
    trigger = count.true_count or count.running_count
    assert trigger is not None
    if count.tags is None:
        tallies = {name: sum(shoe.cards[suit::4]) for suit, name in enumerate(SUITS)}
        return GivenCount(count.name, SuitSpreadCard(tallies=tallies, trigger=trigger))
    card = TagCard(
        kind="true-count" if count.true_count else "running-count",
        tags=count.tags,
        start=plain_number(count.start),
        trigger=trigger,
    )
    return GivenCount(count.name, card)


def _published(file: schema.BetFile, shoe: Shoe) -> Iterator[Published]:
    for number, each in enumerate(file.published, start=1):
        decks = None if each.decks == shoe.decks else each.decks
        if each.house_edge is not None:
            yield Published("house_edge", each.house_edge, each.source, each.url, decks, each.disputed)
        elif decks is not None:
            raise InputError(
                f"published.{number}.decks: a ceiling can be checked only for the file's own shoe"
            )
        if each.ceiling_per_100 is not None:
            yield Published("units_per_100", each.ceiling_per_100, each.source, each.url, None, each.disputed)
        if each.ceiling_per_shoe is not None:
            yield Published(
                "units_per_shoe", each.ceiling_per_shoe, each.source, each.url, None, each.disputed
            )
    for count in file.count:
        source = count.source or count.name
        if count.published_units_per_100 is not None:
            yield Published("units_per_100", count.published_units_per_100, source, count=count.name)
        if count.published_units_per_shoe is not None:
            yield Published("units_per_shoe", count.published_units_per_shoe, source, count=count.name)


def _scenario(file: schema.BetFile) -> Scenario:
    section = file.scenario
    usual_main_bet = 0 if file.game == "draw" else 10
    return Scenario(
        stake=float(section.stake),
        main_bet=float(usual_main_bet if section.main_bet is None else section.main_bet),
        rounds_per_hour=float(section.rounds_per_hour or (100 if file.game == "blackjack" else 80)),
        main_edge=None if section.main_edge is None else float(section.main_edge / 100),
    )
