"""Gives each count and plan its name, by which files cite it, and a count its title, for a reader."""

from dataclasses import replace

from betverdict.model.bet import BetFile, Published
from betverdict.model.findings import Findings
from betverdict.text.count_titles import titles
from betverdict.verdict.plans import plan_result


def citing_our_name(published: Published, findings: Findings, renamed: dict[str, str]) -> Published:
    if published.count in renamed and not findings.count_named(published.count):
        return replace(published, count=renamed[published.count])
    return published


def with_names(bet: BetFile, findings: Findings, renamed: dict[str, str]) -> Findings:
    """A given count keeps its name. A fitted count that has the same one gives way."""
    names = [count.name for count in bet.counts]

    def fitted_name(name: str) -> str:
        name = renamed.get(name, name)
        return fitted_name(f"{name} (fitted)") if name in names else name

    given = iter(names)
    counts = tuple(
        count.model_copy(update={"name": next(given) if count.origin == "given" else fitted_name(count.name)})
        for count in findings.counts
    )
    chosen = {
        key: (name := getattr(findings, key)) and fitted_name(name)
        for key in ("best_count", "simplest_count", "strongest_count")
    }
    titled = tuple(
        count.model_copy(update={"title": title})
        for count, title in zip(counts, titles(counts, bet.table.shoe, [*chosen.values()]), strict=True)
    )
    plans = tuple(
        plan_result(
            named,
            found,
            findings.cards_behind_cut,
            bet.scenario,
            findings.cards_behind_cut < findings.least_cut_covered,
        )
        for named, found in zip(bet.plans, findings.plans, strict=True)
    )
    return findings.model_copy(update={"counts": titled, "plans": plans, **chosen})
