"""A bet's defences. Each is tried by making its changes to the file, and fitting a count to the result."""

from fractions import Fraction

from betverdict.betfile.load import with_changes
from betverdict.house.saving import pay_in_toml, pays_in_toml
from betverdict.model.bet import Bet, BetFile
from betverdict.model.exposure import Refit
from betverdict.study.engine import Engine, Progress
from betverdict.verdict.protection import Defences, Measure, defences
from betverdict.verdict.study import Study


def protect(
    bet: BetFile, study: Study, target: float, engine: Engine, progress: Progress = lambda *step: None
) -> Defences:
    defending = engine.defending(bet, study.settings.seed, progress)

    def refitted(measure: Measure, looks_longer: bool) -> tuple[BetFile, Refit]:
        changed = with_changes(bet, _changes(bet, measure))
        return changed, defending.refit(changed, looks_longer)

    defended = defences(bet, study, defending.exposure(), target, refitted)
    measures = tuple(each.model_copy(update={"set": _changes(bet, each)}) for each in defended.found.measures)
    return defended.model_copy(update={"found": defended.found.model_copy(update={"measures": measures})})


def _changes(bet: BetFile, measure: Measure) -> tuple[str, ...]:
    """Returns the changes for the bet's own pay table and decks."""
    if not (measure.outcome and isinstance(bet, Bet)):
        return measure.set
    pays = [outcome.written for outcome in bet.outcomes]
    pays[measure.outcome - 1] = lower = Fraction(f"{measure.value:.12g}")
    if bet.variant.number:
        return (f"pay_table.{bet.variant.number}.pays={pays_in_toml(pays, bet)}",)
    return (f"outcome.{measure.outcome}.pays={pay_in_toml(lower, bet)}",)
