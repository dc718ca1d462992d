"""What lists of bets show of a study. It is small, so a build keeps it and leaves the study unparsed."""

from betverdict.model.bet import BetFile
from betverdict.model.record import Record
from betverdict.verdict.standing import Standing, common_cut, standing
from betverdict.verdict.study import BetStudy, Study


class Headline(Record):
    ev: float
    own: Standing  # at the file's cut
    common: Standing  # at the usual cut of its game
    differs: bool  # from a published figure
    order: int | None  # of the terms that move the EV most, for a real bet that a count beats

    @classmethod
    def of(cls, bet: BetFile, study: Study) -> "Headline":
        return cls(
            ev=study.ev,
            own=standing(bet, study, study.cards_behind_cut),
            common=standing(bet, study, common_cut(bet, study)),
            differs=any(check.status == "differs" for check in study.checks),
            order=_order(study),
        )


def _order(study: Study) -> int | None:
    if not (isinstance(study, BetStudy) and study.verdict.count and study.explained) or study.enumerated:
        return None
    linear_share = study.explained.ranks.value + study.explained.suits.value
    return 1 if linear_share > study.explained.second_order.value else 2
