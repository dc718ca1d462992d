"""A verdict in a few figures, for setting beside others."""

from betverdict.model.bet import BetFile
from betverdict.model.record import Estimate, Record
from betverdict.model.table import usual_cut
from betverdict.verdict.labels import LABELS, Label, label_of, winnings_at, wins
from betverdict.verdict.plans import label_of_plan, winnings_of
from betverdict.verdict.study import Study


class Standing(Record):
    """At one cut, with the count's card unchanged and at the trigger that the verdict goes by.

    In the main game the label, the dollars and the SCORE are those of its first plan.
    """

    cards_behind_cut: int
    label: Label
    flat_label: Label  # for flat bets on the good rounds alone
    ceiling: Estimate  # units per 100 rounds, gross
    count_per_100: Estimate | None
    oracle_net_per_100: float
    capture: float | None  # these three need a count that wins
    net_per_hour: Estimate | None
    score: Estimate | None

    @property
    def rank(self) -> tuple[int, float]:
        """The least is the best. Neither the size of the stakes nor the pace plays any part."""
        return LABELS.index(self.label), -(self.score.value if self.score else self.oracle_net_per_100)


def standing(bet: BetFile, study: Study, cards_behind_cut: int) -> Standing:
    cut = study.penetration[cards_behind_cut]
    count, steady, oracle = winnings_at(cut, study, bet.scenario, study.steadier)
    won, ceiling = steady.gross_per_100, oracle.gross_per_100
    label = label_of(count, steady, oracle, study.verdict.grounds_at(cards_behind_cut, study))
    flat = Standing(
        cards_behind_cut=cards_behind_cut,
        label=label,
        flat_label=label,
        ceiling=ceiling,
        count_per_100=won if study.best_count else None,
        oracle_net_per_100=oracle.net_per_100.value,
        capture=won.value / ceiling.value if wins(count) and ceiling.value > 0 else None,
        net_per_hour=steady.net_per_hour if wins(count) else None,
        score=steady.long_run.score if wins(count) and steady.long_run else None,
    )
    if not study.plans:
        return flat
    plan = study.plans[0]
    result = winnings_of(plan.at(cards_behind_cut).whole, plan.unit, bet.scenario)
    score = result.long_run.score if wins(result) and result.long_run else None
    of_the_plan = {
        "label": label_of_plan(result, cards_behind_cut < study.least_cut_covered)[0],
        "net_per_hour": result.net_per_hour,
        "score": score,
    }
    return flat.model_copy(update={**of_the_plan, "capture": None})


def common_cut(bet: BetFile, study: Study) -> int:
    """The cut at which this table deals as many rounds as a usual one of its game.

    A shoe that is a list of cards has no usual cut, and keeps its own.
    """
    shoe, game = bet.table.shoe, bet.table.game
    if not shoe.decks:
        return shoe.cards_behind_cut
    extra_rounds = shoe.extra_round - (game == "baccarat")
    cards_a_round = (shoe.size - shoe.cards_behind_cut) / study.rounds_per_shoe
    cut = usual_cut(game, shoe.size) + round(extra_rounds * cards_a_round)
    return min(max(0, cut), len(study.penetration) - 1)
