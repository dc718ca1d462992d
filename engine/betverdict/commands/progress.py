"""Progress bars, warnings and a line for each bet, all on standard error."""

from typing import Self

from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn

from betverdict.commands.console import plain_console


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

    def __enter__(self) -> Self:
        self.bars.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if not self.bars.disable:
            self.bars.stop()

    def progress(self, slug: str, stage: str, done: int, total: int) -> None:
        if slug not in self.bar_of:
            self.bar_of[slug] = self.bars.add_task("")
        self.bars.update(self.bar_of[slug], description=f"{slug}: {stage}", completed=done, total=total or 1)

    def finished(self, slug: str, label: str, seconds: float | None) -> None:
        if slug in self.bar_of:
            self.bars.remove_task(self.bar_of.pop(slug))
        how = "cached" if seconds is None else f"computed in {seconds:.1f} s"
        self.say(f"{slug}: {label} ({how})")

    def warn(self, message: str) -> None:
        self.warnings.append(message)
        self.console.print(f"warning: {message}", style="yellow", soft_wrap=True)

    def say(self, message: str) -> None:
        self.console.print(message, soft_wrap=True)
