"""A bet's defences, each with the changes that try it on the bet's own pay table and decks."""

from fractions import Fraction

from betverdict.betfile.load import variants_of
from betverdict.house.saving import pays_in_toml
from betverdict.model.bet import Bet, BetFile
from betverdict.model.exposure import Exposure
from betverdict.verdict.protection import Measure, Protection, protection
from betverdict.verdict.study import Study


def defences(bet: BetFile, study: Study, exposure: Exposure, target: float) -> Protection:
    found = protection(bet, study, exposure, target)
    if not (isinstance(bet, Bet) and bet.variant.address):
        return found
    measures = tuple(each.model_copy(update={"set": _changes(bet, each)}) for each in found.measures)
    return found.model_copy(update={"measures": measures})


def _changes(bet: Bet, measure: Measure) -> tuple[str, ...]:
    variants = variants_of(bet)
    decks = bet.table.shoe.decks
    if measure.lever == "cut" and decks != variants[0].table.shoe.decks:
        return f"shoe.decks={decks}", *measure.set  # or the cut would be moved to suit the decks
    number = [*dict.fromkeys(each.variant.pay_table for each in variants)].index(bet.variant.pay_table)
    if not (measure.outcome and number):
        return measure.set
    pays = [outcome.written for outcome in bet.outcomes]
    pays[measure.outcome - 1] = Fraction(f"{measure.value:.12g}")
    return (f"pay_table.{number}.pays={pays_in_toml(pays, bet)}",)
