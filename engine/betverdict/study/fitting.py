"""Step 5: climbs the ladder of counts, as far as the bet's structure asks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import call

from betverdict.counts.pairs import fit_pairs
from betverdict.counts.sample import Fitted
from betverdict.counts.suits import fit_suits
from betverdict.counts.tag_search import TagSearch
from betverdict.counts.tag_space import TagSpace
from betverdict.counts.tallies import rank_tallies, suit_tallies
from betverdict.counts.true_count import fit_linear, fit_true_count
from betverdict.games.game import Array
from betverdict.model.cards import refine
from betverdict.model.count_cards import CountCard
from betverdict.model.findings import SHARE_WORTH_A_COUNT, Explained
from betverdict.model.ladder import LEVELS, is_playable, simplest_near_best
from betverdict.model.table import Shoe
from betverdict.model.tags import partition_of_keys
from betverdict.oracle.bet_oracle import Oracle
from betverdict.study.batches import Workers
from betverdict.study.removal import card_effects, explain
from betverdict.study.survey import Survey, take_survey


@dataclass(frozen=True)
class Fit:
    """All that is learnt from the fitting shoes. It never sees a file's own counts."""

    oracle: Oracle
    effects: Array
    survey: Survey
    explained: Explained | None
    ladder: list[Fitted]  # the linear yardstick comes first

    def simplest_near_best(self, allowed: Callable[[CountCard], bool]) -> CountCard | None:
        counts = [count for count in self.ladder if allowed(count.card)]
        ceiling = self.survey.sample.ceiling
        return simplest_near_best(
            [count.card for count in counts], [count.units / ceiling for count in counts]
        )

    @property
    def recommended(self) -> CountCard | None:
        return self.simplest_near_best(lambda card: is_playable(card, self.oracle.game.name))


def fit_counts(shoe: Shoe, oracle: Oracle, seed: int, workers: Workers) -> Fit:
    effects = card_effects(oracle, shoe.cards)
    suits, ranks = suit_tallies(oracle.classes, shoe.cards), rank_tallies(oracle.classes, shoe.cards)
    tag_classes = TagSpace.for_effects(effects, shoe.cards).classes
    classes = refine(oracle.classes, tag_classes, partition_of_keys(suits), partition_of_keys(ranks))
    survey = take_survey(shoe, oracle, classes, seed, workers)
    sample, explained = survey.sample, explain(survey, oracle, effects)

    rungs: list[Callable[[], Fitted | None]] = []
    if explained and sample.ceiling > 0:
        if effects.any():
            search = TagSearch.of(sample, effects)
            rungs += [partial(fit_true_count, search, level) for level in LEVELS]
        if explained.suit_imbalance.value >= SHARE_WORTH_A_COUNT:
            rungs.append(partial(fit_suits, sample, suits))
        if explained.pairs.value >= SHARE_WORTH_A_COUNT:
            rungs.append(partial(fit_pairs, sample, ranks))
    winning = [count for count in workers.map("fitting", call, rungs) if count and count.units > 0]
    return Fit(oracle, effects, survey, explained, [fit_linear(sample, effects), *winning])
