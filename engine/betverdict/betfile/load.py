"""Reads a bet file, fills in its defaults, and checks what spans its keys."""

from collections.abc import Sequence
from pathlib import Path
from unicodedata import normalize

from betverdict.betfile import schema
from betverdict.betfile.combination import combination_of
from betverdict.betfile.common import published_in, refuse_twin_counts, scenario_of, usual_scenario
from betverdict.betfile.conditions import parse_condition
from betverdict.betfile.document import Document, apply_override, parse_toml, read_text, validate
from betverdict.betfile.values import plain_number
from betverdict.errors import InputError, located, suggestion
from betverdict.model.bet import Bet, BetFile, GivenCount, Outcome, Wager
from betverdict.model.cards import BY_RANK, SUITS, refine
from betverdict.model.conditions import FREE_BETS, Expression, facts_in, last_draw_card, reads_suits
from betverdict.model.count_cards import SuitSpreadCard, TagCard
from betverdict.model.table import BaccaratRules, BlackjackRules, DrawRules, Rules, Shoe, Table, stack_of
from betverdict.model.tags import tags_by_card

FORMAT = 1


def load_bet(path: Path, overrides: Sequence[str] = ()) -> BetFile:
    """A combination's bets are files beside it. Overrides of the shoe and the rules apply to all of them."""
    with located(path):
        text = read_text(path)
        if "combine" not in parse_toml(text):
            return parse_bet(text, slug_of(path), overrides)
        of_the_table = [each for each in overrides if each.strip().startswith(("shoe", "rules"))]
        file = validate(
            schema.CombinedFile, _document(text, [each for each in overrides if each not in of_the_table])
        )
        with located("combine"):
            bets = [_member(path.parent, normalize("NFC", slug), of_the_table) for slug in file.combine]
        return combination_of(file, bets, slug_of(path), text, _is_as_written(overrides))


def _member(folder: Path, slug: str, overrides: Sequence[str]) -> Bet:
    neighbours = {slug_of(path): path for path in sorted(folder.iterdir()) if is_bet_file(path)}
    if slug not in neighbours:
        raise InputError(f"there is no bet file {slug!r} beside this one; {suggestion(slug, neighbours)}")
    with located(neighbours[slug].name):
        text = read_text(neighbours[slug])
        if "combine" in parse_toml(text):
            raise InputError("is a combination itself; list its bets instead")
        bet = parse_bet(text, slug, overrides)
        if isinstance(bet, Wager):
            raise InputError("has a wager, and only bets with outcomes can be combined")
        return bet


def slug_of(path: Path) -> str:
    """macOS may spell an accent as two characters, and a page's address must not depend on that."""
    return normalize("NFC", path.stem)


def is_bet_file(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def parse_bet(text: str, slug: str, overrides: Sequence[str] = ()) -> Bet | Wager:
    document = _document(text, overrides)
    game = str(document.get("game")).strip().lower()
    file_type = schema.WagerFile if "wager" in document else schema.FILE_FOR_GAME.get(game, schema.GameFile)
    file = validate(file_type, document, game in schema.FILE_FOR_GAME and game)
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
    refuse_twin_counts(file.count)
    wager = file.wager if isinstance(file, schema.WagerFile) else None
    published = published_in(file.published, file.count, shoe, is_wager=wager is not None)
    counts = tuple(_given_count(count, shoe) for count in file.count)
    scenario = scenario_of(file.scenario, usual_scenario(file.game, is_side_bet=wager != "main"))
    table = Table(shoe, _rules(file, conditions))
    common = (
        slug,
        file.name,
        file.summary,
        table,
        published if _is_as_written(overrides) else (),
        counts,
        scenario,
        text,
    )
    return Wager(*common, wager) if wager else Bet(*common, outcomes)


def _document(text: str, overrides: Sequence[str]) -> Document:
    document = parse_toml(text)
    for override in overrides:
        with located(f"--set {override}"):
            apply_override(document, override)
    version = document.get("format", FORMAT)
    if type(version) is int and version != FORMAT:
        raise InputError(f"format: this version of betverdict reads format {FORMAT}, not {version}")
    return document


def _is_as_written(overrides: Sequence[str]) -> bool:
    """Published figures are about the bet as its file has it."""
    return all(override.strip().startswith(("scenario", "published")) for override in overrides)


def _shoe(file: schema.GameFile) -> Shoe:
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


def _rules(file: schema.GameFile, conditions: Sequence[Expression]) -> Rules:
    if isinstance(file, schema.DrawFile):
        return DrawRules(file.rules.cards_per_round or last_draw_card(*conditions), file.rules.burn_per_round)
    if isinstance(file, schema.BlackjackFile):
        if FREE_BETS in facts_in(*conditions) and not file.rules.free_bet:
            raise InputError("rules.free_bet: this bet reads player.free_bets, so set free_bet = true")
        return BlackjackRules(**{key: value for key, value in file.rules if value is not None})
    return BaccaratRules()


def _counts_suits(count: schema.CountSection) -> bool:
    return count.tags is None or refine(BY_RANK, tags_by_card(count.tags)) != BY_RANK


def _given_count(count: schema.CountSection, shoe: Shoe) -> GivenCount:
    trigger = count.true_count or count.running_count
    assert trigger is not None
    if count.tags is None:
        tallies = {name: sum(shoe.cards[suit::4]) for suit, name in enumerate(SUITS)}
        return GivenCount(count.name, (SuitSpreadCard(tallies=tallies, trigger=trigger),))
    card = TagCard(
        kind="true-count" if count.true_count else "running-count",
        tags=count.tags,
        start=plain_number(count.start),
        trigger=trigger,
    )
    return GivenCount(count.name, (card,))
