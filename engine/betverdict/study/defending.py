"""The house's stages for one bet, behind the cache. The surveys that they share are made on a miss."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from betverdict.model.bet import BetFile, Question
from betverdict.model.exposure import Exposure, Refit
from betverdict.runtime.cache import Cache
from betverdict.runtime.once import once
from betverdict.runtime.sources import versions_of
from betverdict.verdict.checks import LONGER_LOOK

if TYPE_CHECKING:
    from betverdict.study.refit import Surveyed
    from betverdict.study.stages import Stages


class Defending:
    def __init__(self, question: Question, seed: int, cache: Cache, stages: Callable[[], "Stages"]) -> None:
        def surveyed() -> "Surveyed":
            from betverdict.study.refit import Surveyed

            return Surveyed.of(question, seed, stages())

        self.question, self.seed, self.cache, self._surveyed = question, seed, cache, once(most=1)(surveyed)

    def exposure(self) -> Exposure:
        def compute() -> str:
            from betverdict.study.exposure import exposure_of

            return exposure_of(self._surveyed()).model_dump_json()

        key = self.question, self.seed, versions_of("betverdict.study.exposure")
        return Exposure.model_validate_json(self.cache.fetch("exposure", key, compute))

    def refit(self, changed: BetFile, looks_longer: bool) -> Refit:
        asked = changed.table, changed.question.offers, LONGER_LOOK * looks_longer
        key = self.question, self.seed, asked, versions_of("betverdict.study.refit")
        stored = self.cache.fetch("refit", key, lambda: self._surveyed().refit(*asked).model_dump_json())
        return Refit.model_validate_json(stored)
