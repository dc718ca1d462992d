"""How far a long run has come, and how long the rest will take."""

from collections.abc import Mapping

from betverdict.text.figures import counted

_LEAST_TO_GO_BY = 3  # studies; the first also compile
_SECONDS_IN_A_STEP = 10


class TimeLeft:
    def __init__(self, work: Mapping[str, float], started: float) -> None:
        """`work` is how long each study should take, in any unit."""
        self.work, self.left, self.started = work, dict(work), started

    def finish(self, name: str) -> bool:
        """Returns whether it was one of these."""
        return self.left.pop(name, None) is not None

    @property
    def share_done(self) -> float:
        return 1 - sum(self.left.values()) / sum(self.work.values())

    def in_words(self, now: float) -> str:
        done = len(self.work) - len(self.left)
        words = f"{done} of {counted(len(self.work), 'verdict')}"
        if done < _LEAST_TO_GO_BY or not self.left:
            return words
        seconds = (now - self.started) * (1 / self.share_done - 1)
        steps = max(1, round(seconds / _SECONDS_IN_A_STEP))
        left = f"{round(seconds / 60)} min" if seconds > 95 else f"{steps * _SECONDS_IN_A_STEP} s"
        return f"{words}, about {left} left"
