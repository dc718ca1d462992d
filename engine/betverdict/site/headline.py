"""A verdict's answer at its own table. It is small, so a build keeps it and leaves the study unparsed."""

from betverdict.model.bet import BetFile
from betverdict.model.record import Record
from betverdict.text.answer_text import texts
from betverdict.verdict.answer import Answer, answer, usual_table
from betverdict.verdict.study import BetStudy, Study


class Headline(Record):
    ev: float
    answer: Answer
    said: dict[str, str]
    count: str  # the title of the one that the page leads with, if there is one
    differs: bool  # from a published figure
    order: int | None  # of the terms that move the EV most, for a real bet that a count beats

    def holds(self, conditions: str) -> bool:
        """Judges a `data-if` such as "wins !edited" at the page's own table.

        The script `js/views/show-answer.js` judges it at any other table.
        """
        found = self.answer
        facts = {
            "usual": True,
            "wins": found.wins,
            "person": found.whose != "computer",
            "card": found.wins or found.whose == "adds",
            "own-cut": True,
            "edited": False,
            "trigger": self.said["trigger"],
            "two-triggers": found.steadiest,
            "bankroll": False,
        }
        return all(bool(facts[each.lstrip("!")]) != each.startswith("!") for each in conditions.split())

    @classmethod
    def of(cls, bet: BetFile, study: Study, plan: int = 0) -> "Headline":
        table = usual_table(study, plan)
        found, best = answer(study, table), study.count_named(study.best_count)
        return cls(
            ev=study.ev,
            answer=found,
            said=texts(bet, study, table, found),
            count=study.plans[plan].count if study.plans else best.title or best.name if best else "",
            differs=any(check.status == "differs" for check in study.checks),
            order=_order(study),
        )


def _order(study: Study) -> int | None:
    if not (isinstance(study, BetStudy) and study.verdict.count and study.explained) or study.enumerated:
        return None
    linear_share = study.explained.ranks.value + study.explained.suits.value
    return 1 if linear_share > study.explained.second_order.value else 2
