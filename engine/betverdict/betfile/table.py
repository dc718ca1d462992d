"""The table that a file describes: its shoe and its rules, with their defaults."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor

from betverdict.betfile import schema
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.model.variants import VARIANTS
from betverdict.errors import InputError
from betverdict.model.cards import DECK, cards_of_rank
from betverdict.model.conditions import FREE_BETS, CardFact, Expression, facts_in, last_draw_card
from betverdict.model.table import BaccaratRules, DrawRules, Rules, Shoe, Table, stack_of, usual_cut


def table_of(file: schema.GameFile, conditions: Sequence[Expression]) -> Table:
    """`conditions` are all that the bet reads, `offered_when` among them."""
    shoe, rules = _shoe(file), _rules(file, conditions)
    if shoe.rounds and isinstance(rules, BlackjackRules):
        most = max(1, floor(shoe.size / rules.usual_cards_per_round))
        if shoe.rounds > most:
            raise InputError(
                f"shoe.rounds: with rules.seats = {rules.seats}, "
                f"a shoe of {shoe.size} cards lasts for {most} at most"
            )
    return Table(shoe, rules, file.limits.last_round)


def _shoe(file: schema.GameFile) -> Shoe:
    section, baccarat, removed = file.shoe, file.game == "baccarat", file.shoe.without or ()
    if (
        isinstance(file, schema.BlackjackFile)
        and file.rules.variant
        and section.decks
        and section.without is None
    ):
        removed = tuple(card for rank in VARIANTS[file.rules.variant].without for card in cards_of_rank(rank))
    if section.decks:
        cards = tuple(0 if card in removed else section.decks for card in DECK)
    elif removed:
        raise InputError(
            "shoe.without: takes cards from every deck, so it needs decks; or leave them out of cards"
        )
    else:
        cards = stack_of(section.cards or [])
    size = sum(cards)
    for key in ("cards_behind_cut", "burn"):
        if isinstance(value := getattr(section, key), int) and value >= size:
            raise InputError(f"shoe.{key}: {value} leaves nothing to deal from a shoe of {size} cards")
    if section.rounds and file.game != "blackjack":
        raise InputError(
            "shoe.rounds: only a blackjack shoe is shuffled by rounds; give dealt or cards_behind_cut"
        )
    return Shoe(
        cards=cards,
        cards_behind_cut=_cards_behind_cut(
            section, size, 0 if section.rounds else usual_cut(file.game, size)
        ),
        extra_round=baccarat if section.extra_round is None else section.extra_round,
        burn=("baccarat" if baccarat else 0) if section.burn is None else section.burn,
        suited=all(card.suit is not None for card in section.cards or []),
        removed=removed,
        rounds=section.rounds,
    )


def _cards_behind_cut(section: schema.ShoeSection, size: int, usual: int) -> int:
    if section.dealt is None:
        return usual if section.cards_behind_cut is None else section.cards_behind_cut
    cards_in: dict[str, Fraction | int] = {
        "%": Fraction(size, 100),
        "deck": size // section.decks if section.decks else 52,
        "card": 1,
    }
    cards_dealt = floor(section.dealt.amount * cards_in[section.dealt.unit] + Fraction(1, 2))
    if cards_dealt < 1:
        raise InputError(f"shoe.dealt: is less than one card of a shoe of {size}")
    if cards_dealt > size:
        raise InputError(f"shoe.dealt: is {cards_dealt:,} cards, and the shoe holds only {size}")
    return size - cards_dealt


def _rules(file: schema.GameFile, conditions: Sequence[Expression]) -> Rules:
    if isinstance(file, schema.DrawFile):
        return _draw_rules(file, conditions)
    if isinstance(file, schema.BlackjackFile):
        rules = file.rules.rules
        if file.bonus is not None:
            rules = replace(rules, bonuses=tuple(each.bonus for each in file.bonus))
        for number, bonus in enumerate(rules.bonuses if file.bonus else (), start=1):
            if rules.charlie and (bonus.cards or len(bonus.ranks)) > rules.charlie:
                raise InputError(f"bonus.{number}: needs more cards than rules.charlie lets a hand take")
        if FREE_BETS in facts_in(*conditions) and not rules.free_bet:
            raise InputError("rules.free_bet: this bet reads player.free_bets, so set free_bet = true")
        return replace(rules, takes_free_bets=bool(conditions) and rules.free_bet)
    assert isinstance(file, schema.BaccaratFile)
    return BaccaratRules(file.rules.variant)


def _draw_rules(file: schema.DrawFile, conditions: Sequence[Expression]) -> DrawRules:
    shown = [CardFact(card, "rank") for card in file.shown or ()]
    cards_per_round = file.rules.cards_per_round or last_draw_card(*conditions, *shown)
    if (last_shown := last_draw_card(*shown)) > cards_per_round:
        raise InputError(
            f"shown: card{last_shown} is never on the table, since rules.cards_per_round is {cards_per_round}"
        )
    return DrawRules(cards_per_round, file.rules.burn_per_round)
