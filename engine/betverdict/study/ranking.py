"""The fitted counts of one bet, and the three that are offered. All is chosen on the fitting shoes."""

from collections.abc import Callable, Sequence

from betverdict.counts.sample import Fitted
from betverdict.model.count_cards import CountCard
from betverdict.model.effort import (
    N0_MARGIN,
    NEAR_TIE,
    SHARE_WORTH_KEEPING,
    WORTHWHILE_CAPTURE,
    is_playable,
    near,
    simplest_reaching,
)
from betverdict.model.record import Record
from betverdict.model.table import GameName

Allowed = Callable[[CountCard], bool]


class Ranking(Record):
    """These are the counts, with what each wins a shoe."""

    game: GameName
    ceiling: float
    counts: tuple[Fitted, ...]  # the least-squares tags come first

    @property
    def recommended(self) -> Fitted | None:
        """The verdict goes by N0, so a count must come near the best in that as well as in money."""
        contenders = self.contenders
        usual = [each for each in contenders if not each.splits_like_cards] or contenders
        enough = max((each.steadiness for each in usual), default=0) / (1 + N0_MARGIN)
        steady = [each.card for each in usual if each.steadiness >= enough]
        return self._simplest(steady.__contains__, 0)

    @property
    def contenders(self) -> list[Fitted]:
        """Returns those that one person may keep at this table, and that win nearly as much as any such."""
        playable = self._only(self._is_playable)
        best = max((each.units / self.ceiling for each in playable), default=0)
        return [each for each in playable if each.units / self.ceiling >= near(best)]

    @property
    def simplest(self) -> Fitted | None:
        """That is still worth keeping."""
        best = self.recommended
        return best and self._simplest(self._is_playable, SHARE_WORTH_KEEPING * best.units / self.ceiling)

    @property
    def strongest(self) -> Fitted | None:
        """Returns the strongest count, whatever it takes to keep."""
        lead = WORTHWHILE_CAPTURE * self.ceiling
        best = max(
            self._only(_is_for_people),
            key=lambda each: each.units - lead * each.splits_like_cards,
            default=None,
        )
        return best and self._simplest(_is_for_people, near(best.units / self.ceiling, NEAR_TIE))

    def best(self, allowed: Allowed) -> Fitted | None:
        return max(self._only(allowed), key=lambda each: each.units, default=None)

    def simplest_near_best(self, allowed: Allowed) -> Fitted | None:
        best = self.best(allowed)
        return best and self._simplest(allowed, near(best.units / self.ceiling))

    def _simplest(self, allowed: Allowed, enough: float) -> Fitted | None:
        """Tags that tell like cards apart make no sense to a person, so they are a last resort."""
        counts = self._only(allowed)
        for some in ([count for count in counts if not count.splits_like_cards], counts):
            captures = [count.units / self.ceiling for count in some]
            if (index := simplest_reaching([count.card for count in some], captures, enough)) is not None:
                return some[index]
        return None

    def _only(self, allowed: Allowed) -> Sequence[Fitted]:
        return [count for count in self.counts if allowed(count.card)]

    def _is_playable(self, card: CountCard) -> bool:
        return is_playable(card, self.game)


def _is_for_people(card: CountCard) -> bool:
    return card.kind != "linear"
