"""Progress bars, warnings and a line for each bet, all on standard error."""

from time import monotonic
from typing import Self

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from betverdict.model.study import Study
from betverdict.terminal.console import plain_console


class TerminalReporter:
    def __init__(self) -> None:
        self.console = plain_console(stderr=True)
        self.bars = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            console=self.console,
            transient=True,
            redirect_stdout=False,
            disable=not self.console.is_terminal,
        )
        self.bar = self.bars.add_task("", visible=False)
        self.started = monotonic()

    def __enter__(self) -> Self:
        self.bars.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if not self.bars.disable:
            self.bars.stop()

    def progress(self, slug: str, stage: str, done: int, total: int) -> None:
        if done == 0:
            self.bars.reset(self.bar, total=total, description=f"{slug}: {stage}", visible=True)
        self.bars.update(self.bar, completed=done)

    def finished(self, study: Study, computed: bool) -> None:
        self.bars.update(self.bar, visible=False)
        how = f"computed in {monotonic() - self.started:.1f} s" if computed else "cached"
        self.say(f"{study.slug}: {study.verdict.label} ({how})")
        self.started = monotonic()

    def warn(self, message: str) -> None:
        self.console.print(f"warning: {message}", style="yellow", soft_wrap=True)

    def say(self, message: str) -> None:
        self.console.print(message, soft_wrap=True)
