"""Progress bars, warnings and a line for each bet, all on standard error."""

from collections.abc import Mapping
from threading import Lock
from time import monotonic
from typing import Self

from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn

from betverdict.commands.console import plain_console
from betverdict.commands.time_left import TimeLeft

_WHOLE = "The whole site"


class TerminalReporter:
    def __init__(self) -> None:
        self.console = plain_console(stderr=True)
        self.bars = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            console=self.console,
            transient=True,
            redirect_stdout=False,
            disable=not self.console.is_terminal,
        )
        self.bar_of: dict[str, TaskID] = {}
        self.warnings: list[str] = []
        self.whole: TimeLeft | None = None
        self._lock = Lock()

    def __enter__(self) -> Self:
        self.bars.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if not self.bars.disable:
            self.bars.stop()

    def expect(self, work: Mapping[str, float]) -> None:
        self.whole = TimeLeft(work, monotonic()) if len(work) > 1 else None
        if self.whole:
            self.progress(_WHOLE, self.whole.in_words(monotonic()), 0, 1)

    def progress(self, slug: str, stage: str, done: float, total: int) -> None:
        if slug not in self.bar_of:
            self.bar_of[slug] = self.bars.add_task("")
        self.bars.update(self.bar_of[slug], description=f"{slug}: {stage}", completed=done, total=total or 1)

    def finished(self, slug: str, label: str, seconds: float | None) -> None:
        self._remove_bar(slug)
        line = f"{slug}: {label} ({'cached' if seconds is None else f'computed in {seconds:.1f} s'})"
        with self._lock:
            if self.whole and self.whole.finish(slug):
                so_far = self.whole.in_words(monotonic())
                self.progress(_WHOLE, so_far, self.whole.share_done, 1)
                if not self.whole.left:
                    self._remove_bar(_WHOLE)
                if self.bars.disable:  # as in a log, where the lines are all there is
                    line += f"; {so_far}"
            self.say(line)

    def _remove_bar(self, slug: str) -> None:
        if slug in self.bar_of:
            self.bars.remove_task(self.bar_of.pop(slug))

    def warn(self, message: str) -> None:
        self.warnings.append(message)
        self.console.print(f"warning: {message}", style="yellow", soft_wrap=True)

    def say(self, message: str) -> None:
        self.console.print(message, soft_wrap=True)
