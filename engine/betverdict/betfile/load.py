"""Reads a bet file, fills in its defaults, and checks what spans its keys."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from betverdict.betfile import doubts, schema
from betverdict.betfile.combination import combination_of
from betverdict.betfile.common import published_in, refuse_twin_counts, scenario_of, usual_scenario
from betverdict.betfile.conditions import parse_condition
from betverdict.betfile.counts import given_count
from betverdict.betfile.document import Document, apply_override, parse_toml, read_text, validate
from betverdict.betfile.fields import lower_case
from betverdict.betfile.stakes import pays_at_stake, stake_of
from betverdict.betfile.table import table_of
from betverdict.errors import InputError, located, suggestion
from betverdict.model.bet import Bet, BetFile, Outcome, Shown, Wager
from betverdict.model.conditions import FREE_BETS, CardFact, Expression, facts_in, reads_suits
from betverdict.model.pays import Jackpot, Limits

FORMAT = 1

_KEYS_OF_THE_TABLE = ("shoe", "rules", "limits.last_round")


def load_bet(path: Path, overrides: Sequence[str] = ()) -> BetFile:
    """A combination's bets are files beside it. Overrides of the table apply to all of them."""
    with located(path):
        text = read_text(path)
        if "combine" not in parse_toml(text):
            return parse_bet(text, slug_of(path), overrides)
        of_the_table = [each for each in overrides if each.strip().startswith(_KEYS_OF_THE_TABLE)]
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
        if bet.shown.cards:
            raise InputError("shown: only bets that are made before the deal can be combined")
        return bet


def slug_of(path: Path) -> str:
    """macOS may spell an accent as two characters, and a page's address must not depend on that."""
    return normalize("NFC", path.stem)


def is_bet_file(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def parse_bet(text: str, slug: str, overrides: Sequence[str] = ()) -> Bet | Wager:
    document = _document(text, overrides)
    game = next((name for name in schema.FILE_FOR_GAME if name == lower_case(document.get("game"))), None)
    file_type = schema.FILE_FOR_GAME[game] if game else schema.GameFile
    file = validate(schema.WagerFile if "wager" in document else file_type, document, game)
    bet = _bet_of(file, slug, text)
    bet = replace(bet, warnings=(*doubts.doubts_about_spelling(document), *bet.warnings))
    return (
        bet if _is_as_written(overrides) and _pays_as_written(bet, overrides) else replace(bet, published=())
    )


def _bet_of(file: schema.GameFile, slug: str, text: str) -> Bet | Wager:
    conditions = _conditions(file)
    table = table_of(file, list(conditions.values()))
    if not table.shoe.suited and reads_suits(*conditions.values()):
        raise InputError("shoe.cards: this bet reads suits, so give each card one, as in 7h")
    refuse_twin_counts(file.count)
    wager = file.wager if isinstance(file, schema.WagerFile) else None
    published = published_in(file.published, file.count, table.shoe, is_wager=wager is not None)
    counts = tuple(given_count(count, table.shoe) for count in file.count)
    limits = Limits(file.limits.max_bet, file.limits.max_payout)
    jackpot = Jackpot(file.jackpot.stake, file.jackpot.meter) if file.jackpot else None
    scenario = scenario_of(file.scenario, usual_scenario(file.game, is_side_bet=wager != "main"))
    scenario = replace(scenario, stake=stake_of(file.scenario.stake, scenario.stake, limits, jackpot))
    common = (slug, file.name, file.summary, table, published, counts, scenario, text)
    warnings = () if wager == "main" else tuple(doubts.doubts_about_main_bet(table, scenario))
    if wager:
        return Wager(*common, wager, limits=limits, warnings=warnings)

    outcomes = []
    for number, each in enumerate(file.outcome, start=1):
        with located(f"outcome.{number}.pays"):
            pays = pays_at_stake(each.pays, scenario.stake, limits, jackpot)
        condition = conditions[f"outcome.{number}.when"]
        outcomes.append(Outcome(each.name or each.when, each.when, condition, pays, each.pays))
    shown = Shown(file.shown or (), conditions.get("offered_when"))
    bet = Bet(*common, tuple(outcomes), shown, file.offered_when, jackpot, limits=limits)
    of_conditions = doubts.doubts_about_conditions(conditions, file.game)
    return replace(bet, warnings=(*of_conditions, *doubts.doubts_about_meter(bet), *warnings))


def _conditions(file: schema.GameFile) -> dict[str, Expression]:
    """Every condition in the file, by its key."""
    texts = {f"outcome.{number}.when": each.when for number, each in enumerate(file.outcome, start=1)}
    if file.offered_when is not None:
        if not file.shown:
            raise InputError("offered_when: needs shown, the list of cards on the table when the bet is made")
        texts["offered_when"] = file.offered_when
    conditions = {key: parse_condition(text, file.game) for key, text in texts.items()}
    if FREE_BETS in facts_in(*conditions.values()):
        _refuse_player3(conditions)
    return conditions


def _refuse_player3(conditions: Mapping[str, Expression]) -> None:
    for key, condition in conditions.items():
        if any(isinstance(fact, CardFact) and fact.card == "player3" for fact in facts_in(condition)):
            raise InputError(
                f"{key}: a bet cannot read both player3 and player.free_bets, "
                "since player3 may be the card that earns a free bet"
            )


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


def _pays_as_written(bet: Bet | Wager, overrides: Sequence[str]) -> bool:
    """Under a cap, another stake can make it another bet."""
    if not (overrides and isinstance(bet, Bet) and bet.limits.max_payout):
        return True
    try:
        written = parse_bet(bet.text, bet.slug)
    except InputError:  # the file is only valid with the overrides, so it has no pays of its own
        return False
    return isinstance(written, Bet) and written.pay_table == bet.pay_table
