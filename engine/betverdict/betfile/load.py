"""Reads a bet file, with any changes from the command line, into its verdicts."""

import re
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize

from betverdict.betfile import schema
from betverdict.betfile.combination import combination_of
from betverdict.betfile.document import (
    Document,
    apply_override,
    parse_bet_toml,
    parse_toml,
    read_text,
    validate,
    without_comments,
)
from betverdict.betfile.fields import lower_case
from betverdict.betfile.plan_schema import SideBetSection
from betverdict.betfile.plans import held_to, require_their_own_decks, with_plans
from betverdict.betfile.single import bet_of, conditions_in
from betverdict.betfile.table import table_of
from betverdict.betfile.variants import NamedTable, Variants
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.errors import InputError, located, suggestion
from betverdict.model.bet import STANDARD, Bet, BetFile, Combination, Wager

FORMAT = 1

_KEYS_OF_THE_TABLE = ("shoe", "rules", "bonus", "limits.last_round")
_SETS_A_PAY, _SETS_THE_DECKS = re.compile(r"\s*outcome\W+\d+\W+pays"), re.compile(r"\s*shoe\.decks")
_SETS_THE_CUT = re.compile(r"\s*shoe\.(cards_behind_cut|dealt|rounds)")
_SETS_THE_LIMIT = re.compile(r"\s*limits\.max_bet")
_SETS_A_PLAN = re.compile(r"\s*plan(\W+\d+\W+(ramp|indices|sit_out_below|leave_below))?\s*=")


def load_bet(
    path: Path, overrides: Sequence[str] = (), pay_table: str | None = None, decks: int | None = None
) -> BetFile:
    """Returns one of the file's verdicts: by default, the standard table at its own decks."""
    with located(path):
        text = read_text(path)
        if "combine" not in parse_toml(text):
            bet: BetFile = parse_bet(text, slug_of(path), overrides, pay_table, decks, path.parent)
        elif pay_table is not None or decks is not None:
            raise InputError("combine: bets are combined at their standard pay tables and their own decks")
        else:
            bet = _combination(path.parent, slug_of(path), text, overrides)
        as_its_sources_had_it(bet)  # so that a faulty `set` is refused at once
        return replace(bet, digest=_digest_of(path))


def variants_of(bet: BetFile, decks: Sequence[int] = ()) -> list[BetFile]:
    """Returns every pay table of its file at every deck count, or at `decks`.

    The standard table comes first.
    """
    if isinstance(bet, Combination):
        return [bet]
    file = _ParsedFile(bet.text, bet.slug, bet.changes, bet.folder)
    return [file.bet(*each) for each in file.variants.all(decks)]


def at_deck_counts(bet: BetFile, decks: Sequence[int] = ()) -> list[BetFile]:
    """Returns the bet's own pay table at each of these deck counts, or at all that its file gives it.

    The bet's own deck count comes first.
    """
    file = _ParsedFile(bet.text, bet.slug, bet.changes, bet.folder)
    table, own = file.variants.one(bet.variant.pay_table, None)[0], bet.table.shoe.decks
    wanted: Sequence[int | None] = decks if decks else (own, *table.decks)
    counts = sorted(dict.fromkeys(wanted), key=lambda each: each != own)
    return [bet if each == own else file.bet(*file.variants.one(table.name, each)) for each in counts]


def with_changes(bet: BetFile, changes: Sequence[str]) -> BetFile:
    """Returns the same verdict of the same file, as `--set` would change it."""
    overrides = [*bet.changes, *changes]
    if isinstance(bet, Combination):
        assert bet.folder
        return _combination(bet.folder, bet.slug, bet.text, overrides)
    keeps_its_decks = bet.variant.address and not any(map(_SETS_THE_DECKS.match, changes))
    decks = bet.table.shoe.decks if keeps_its_decks else None
    return parse_bet(bet.text, bet.slug, overrides, bet.variant.pay_table, decks, bet.folder)


def as_its_sources_had_it(bet: BetFile) -> dict[tuple[str, ...], BetFile]:
    """Returns the bet under each `set` of its published figures, with those figures alone."""
    changed = {}
    for changes in dict.fromkeys(each.changes for each in bet.published if each.changes):
        figures = tuple(replace(each, changes=()) for each in bet.published if each.changes == changes)
        with located(f"the set of the figure from {figures[0].source!r}"):
            changed[changes] = replace(with_changes(bet, changes), published=figures)
    return changed


def load_variants(path: Path, overrides: Sequence[str] = (), decks: Sequence[int] = ()) -> list[BetFile]:
    bet = load_bet(path, overrides)
    with located(path):
        return variants_of(bet, decks)


def _combination(folder: Path, slug: str, text: str, overrides: Sequence[str]) -> Combination:
    """Its bets are files beside it. Overrides of the table apply to all of them."""
    of_the_table = [each for each in overrides if each.strip().startswith(_KEYS_OF_THE_TABLE)]
    file = validate(
        schema.CombinedFile, _document(text, [each for each in overrides if each not in of_the_table])
    )
    with located("combine"):
        bets = [_member(folder, normalize("NFC", member), of_the_table) for member in file.combine]
    together = combination_of(file, bets, slug, without_comments(text), _is_as_written(overrides))
    return replace(together, changes=tuple(overrides), folder=folder)


def _member(folder: Path, slug: str, overrides: Sequence[str]) -> Bet:
    return _bet_beside(folder, slug, overrides, "combined")


def _side_bet(folder: Path | None, section: SideBetSection) -> Bet:
    """Only its outcomes, pays and stake carry over to the plan's table."""
    if folder is None:
        raise InputError("needs a file, beside which to look for them")
    stake = [f"scenario.stake={float(section.stake)}"] if section.stake else []
    slug = normalize("NFC", section.bet).removesuffix(".toml")
    bet = _bet_beside(folder, slug, stake, "side bets of a plan", section.pay_table)
    rules = bet.table.rules
    if not isinstance(rules, BlackjackRules):
        raise InputError(f"{slug} is not a side bet of blackjack")
    if bet.table.last_round:
        raise InputError(f"{slug} has a limits.last_round, and a plan's side bets must stay open to the cut")
    return replace(bet, published=())


def _bet_beside(
    folder: Path, slug: str, overrides: Sequence[str], used_as: str, pay_table: str | None = None
) -> Bet:
    neighbours = {slug_of(path): path for path in sorted(folder.iterdir()) if is_bet_file(path)}
    if slug not in neighbours:
        raise InputError(f"there is no bet file {slug!r} beside this one; {suggestion(slug, neighbours)}")
    with located(neighbours[slug].name):
        text = read_text(neighbours[slug])
        if "combine" in (document := parse_toml(text)):
            raise InputError("is a combination itself; list its bets instead")
        bet = None if "wager" in document else parse_bet(text, slug, overrides, pay_table)
        if not isinstance(bet, Bet):
            raise InputError(f"has a wager, and only bets with outcomes can be {used_as}")
        if bet.shown.cards:
            raise InputError(f"shown: only bets that are made before the deal can be {used_as}")
        return replace(bet, digest=_digest_of(neighbours[slug]))


def _digest_of(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def slug_of(path: Path) -> str:
    """macOS may spell an accent as two characters, and a page's address must not depend on that."""
    return normalize("NFC", path.stem)


def is_bet_file(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def parse_bet(
    text: str,
    slug: str,
    overrides: Sequence[str] = (),
    pay_table: str | None = None,
    decks: int | None = None,
    folder: Path | None = None,
) -> Bet | Wager:
    file = _ParsedFile(text, slug, overrides, folder)
    table, its_decks = file.variants.one(pay_table, decks)
    if table.name != STANDARD and (lost := next(filter(_SETS_A_PAY.match, overrides), None)):
        raise InputError(
            f"--set {lost}: changes the {STANDARD} table, not {table.name!r}; set pay_table.N.pays"
        )
    if not decks and any(map(_SETS_THE_DECKS.match, overrides)):
        its_decks = file.own_shoe.decks
    if its_decks != file.own_shoe.decks and any(map(_SETS_THE_CUT.match, overrides)):
        # The cut is meant for the shoe that was asked for, so it must not be moved to suit the decks.
        at_those_decks = _ParsedFile(text, slug, [*overrides, f"shoe.decks={its_decks}"], folder)
        return file.bet(table, its_decks, at_those_decks.own_shoe.cards_behind_cut)
    return file.bet(table, its_decks)


class _ParsedFile:
    def __init__(self, text: str, slug: str, overrides: Sequence[str], folder: Path | None) -> None:
        document = _document(text, overrides)
        self.text, self.slug, self.overrides, self.folder = without_comments(text), slug, overrides, folder
        game = next((name for name in schema.FILE_FOR_GAME if name == lower_case(document.get("game"))), None)
        file_type = schema.FILE_FOR_GAME[game] if game else schema.GameFile
        file = validate(schema.WagerFile if "wager" in document else file_type, document, game)
        self.conditions = conditions_in(file)
        self.variants, self.own_shoe = Variants(file), table_of(file, list(self.conditions.values())).shoe

    def bet(self, table: NamedTable, decks: int | None, cut: int | None = None) -> Bet | Wager:
        variant = self.variants.variant(table, decks)
        which = f"pay table {table.name!r}" + f" at {decks} deck{'s' * (decks != 1)}" * (
            decks != self.own_shoe.decks
        )
        with located(which) if variant.address else nullcontext():
            file = self.variants.as_a_file(table, decks, self.own_shoe, cut)
            bet = bet_of(file, self.conditions, self.slug, self.text)
            if isinstance(bet, Wager) and bet.kind == "main":
                bet = self._with_plans(bet)
        bet = replace(bet, variant=variant, changes=tuple(self.overrides))
        is_as_written = _is_as_written(self.overrides) and _pays_as_written(bet, self.overrides)
        return bet if is_as_written else replace(bet, published=())

    def _with_plans(self, wager: Wager) -> Wager:
        file = self.variants.file
        assert isinstance(file, schema.WagerFile)
        most = file.limits.max_bet if any(map(_SETS_THE_LIMIT.match, self.overrides)) else None
        sections = [held_to(most, each) if most else each for each in file.plan]
        wager = with_plans(sections, wager, partial(_side_bet, self.folder))
        plans = wager.plans
        if file.plan and not any(map(_SETS_A_PLAN.match, self.overrides)):
            require_their_own_decks(plans, wager, parse_toml(self.text).get("shoe", {}).get("decks"))
        names = [plan.name for plan in plans]
        for number, name in enumerate((figure.plan for figure in file.published), start=1):
            if name not in (None, *names):
                hint = suggestion(name or "", names)
                raise InputError(f"published.{number}.plan: there is no plan named {name!r}; {hint}")
        return replace(wager, folder=self.folder)


def _document(text: str, overrides: Sequence[str]) -> Document:
    document = parse_bet_toml(text)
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


def _pays_as_written(bet: Bet | Wager, overrides: Sequence[str]) -> bool:
    """Under a cap, another stake can make it another bet."""
    if not (overrides and isinstance(bet, Bet) and bet.limits.max_payout):
        return True
    try:
        written = parse_bet(bet.text, bet.slug, (), bet.variant.pay_table, bet.table.shoe.decks)
    except InputError:  # the file is only valid with the overrides, so it has no pays of its own
        return False
    return isinstance(written, Bet) and written.pay_table == bet.pay_table
