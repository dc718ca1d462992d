"""A bet as the site holds it, and its addresses."""

import shlex
from dataclasses import dataclass

from betverdict.model.bet import BetFile, Combination, Wager
from betverdict.model.findings import CountResult
from betverdict.verdict.checks import Check
from betverdict.verdict.study import Study


@dataclass(frozen=True, eq=False)
class Entry:
    bet: BetFile
    study: Study
    oracles_json: str

    @property
    def page(self) -> str:
        return f"bets/{self.bet.slug}/index.html"

    @property
    def cards_page(self) -> str:
        return f"bets/{self.bet.slug}/cards.html"

    @property
    def is_combination(self) -> bool:
        return isinstance(self.bet, Combination)

    @property
    def is_wager(self) -> bool:
        return isinstance(self.bet, Wager)

    @property
    def study_file(self) -> str:
        return f"bets/{self.bet.slug}/study.json"

    @property
    def oracle_file(self) -> str:
        return f"bets/{self.bet.slug}/oracle.json"

    @property
    def command(self) -> str:
        """The one that reproduces the study."""
        file, settings = f"{'./' * self.bet.slug.startswith('-')}{self.bet.slug}.toml", self.study.settings
        return f"betverdict analyze {shlex.quote(file)} --shoes {settings.shoes} --seed {settings.seed}"

    @property
    def bet_file(self) -> str:
        return f"bets/{self.bet.slug}/{self.bet.slug}.toml"

    @property
    def best(self) -> CountResult | None:
        return self.study.count_named(self.study.best_count)

    def number_of(self, count: CountResult) -> int:
        return 1 + [each.name for each in self.study.counts].index(count.name)

    @property
    def differences(self) -> list[Check]:
        return [check for check in self.study.checks if check.status == "differs"]
