"""A valid file for one bet, with its defaults filled in and what spans its keys checked."""

from collections.abc import Mapping
from dataclasses import replace

from betverdict.betfile import schema
from betverdict.betfile.common import published_in, refuse_twin_counts, scenario_of, usual_scenario
from betverdict.betfile.conditions import parse_condition
from betverdict.betfile.counts import given_count
from betverdict.betfile.stakes import pays_at_stake, stake_of
from betverdict.betfile.table import table_of
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.errors import InputError, located
from betverdict.model.bet import Bet, Outcome, Shown, Wager
from betverdict.model.conditions import FREE_BETS, CardFact, Expression, facts_in, reads_suits
from betverdict.model.pays import Jackpot, Limits


def bet_of(file: schema.GameFile, conditions: Mapping[str, Expression], slug: str, text: str) -> Bet | Wager:
    table = table_of(file, list(conditions.values()))
    if not table.shoe.suited and reads_suits(*conditions.values()):
        raise InputError("shoe.cards: this bet reads suits, so give each card one, as in 7h")
    bonuses = table.rules.bonuses if isinstance(table.rules, BlackjackRules) else ()
    if not table.shoe.suited and any(each.suit is not None for each in bonuses):
        raise InputError("shoe.cards: a bonus of this game reads suits, so give each card one, as in 7h")
    shows_both = isinstance(table.rules, BlackjackRules) and table.rules.dealer_exposed
    if shows_both and ("up" in (file.shown or ())) != ("hole" in (file.shown or ())):
        raise InputError(
            "shown: with rules.dealer_exposed both of the dealer's cards are seen, so list up and hole"
        )
    refuse_twin_counts(file.count)
    wager = file.wager if isinstance(file, schema.WagerFile) else None
    published = published_in(file.published, file.count, table.shoe, wager)
    counts = tuple(given_count(count, table.shoe) for count in file.count)
    limits = Limits(file.limits.max_bet, file.limits.max_payout)
    jackpot = Jackpot(file.jackpot.stake, file.jackpot.meter) if file.jackpot else None
    scenario = scenario_of(file.scenario, usual_scenario(file.game, is_side_bet=wager != "main"))
    scenario = replace(scenario, stake=stake_of(file.scenario.stake, scenario.stake, limits, jackpot))
    common = (slug, file.name, file.summary, table, published, counts, scenario, text)
    other_names = tuple(file.other_names)
    if wager:
        return Wager(*common, wager, limits=limits, other_names=other_names, family=file.family)

    outcomes = []
    for number, each in enumerate(file.outcome, start=1):
        with located(f"outcome.{number}.pays"):
            pays = pays_at_stake(each.pays.pay, scenario.stake, limits, jackpot)
        condition = conditions[f"outcome.{number}.when"]
        outcomes.append(
            Outcome(each.name or each.when, each.when, condition, pays, each.pays.pay, each.pays.turned)
        )
    shown = Shown(file.shown or (), conditions.get("offered_when"))
    return Bet(
        *common,
        tuple(outcomes),
        shown,
        file.offered_when,
        jackpot,
        limits=limits,
        other_names=other_names,
        family=file.family,
    )


def conditions_in(file: schema.GameFile) -> dict[str, Expression]:
    """Returns every condition in the file, by its key."""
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
