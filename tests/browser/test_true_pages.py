"""No sentence of a built site contradicts the Study beside it.

CI sets BETVERDICT_BUILT_SITE, so that the whole catalogue is read as well as the tests' own small site.
"""

import json
import os
import re
from pathlib import Path

import pytest

from betverdict.model.record import Estimate
from betverdict.text import figures
from betverdict.verdict.grounds import is_a_win

READ = """async (address) => {
    const read = async (name) => {
        const page = new DOMParser().parseFromString(await (await fetch(address + name)).text(), "text/html");
        const unread = "script, template, [hidden]:not(button), #notes, .on-paper";
        page.querySelectorAll(unread).forEach((each) => each.remove());
        return page;
    };
    const text = (root) => root?.textContent.replace(/\\s+/g, " ").trim() ?? "";
    const [page, cards] = [await read("index.html"), await read("cards.html")];
    return {
        label: text(page.querySelector(".summary .label")),
        summary: text(page.querySelector(".summary")),
        all: text(page.querySelector("main")) + text(cards.querySelector("main")),
        cell: text(page.querySelector(".grid [aria-current]")),
        hasCard: Boolean(page.querySelector("#card")),
        toPrint: [...cards.querySelectorAll(".sheets > :has(button.print)")].map(({ id }) => id),
    };
}"""


def money(estimate):
    return " ".join(figures.dollars(Estimate(value=abs(estimate["value"]), error=estimate["error"])).split())


def contradictions(study, page, row):
    verdict, dollars, plans = study["verdict"], study["dollars"], study["plans"]
    label, summary = verdict["label"], page["summary"]
    won = plans[0]["winnings"] if plans else dollars["steadiest"]
    if won and not plans and won["net_per_hour"]["value"] <= 0:
        won = dollars["count"]
    verb = "wins" if won and won["net_per_hour"]["value"] > 0 else "loses"
    figure = won and f"{verb}( only)? {re.escape(money(won['net_per_hour']))} an hour"

    def wins(anchor):
        kind, number = anchor.split("-")
        if kind == "plan":
            return plans[int(number) - 1]["label"] in ("beatable", "marginal")
        units = study["counts"][int(number) - 1]["units_per_100"]
        net = Estimate(value=units["value"] - dollars["main_bet_cost"], error=units["error"])
        return verdict["needs_no_count"] or is_a_win(net)

    faults = {
        "the headline has another label": page["label"] != label,
        "the grid has another label": page["cell"] and not page["cell"].startswith(label),
        "the list has another label": row and row["verdict"] != label,
        "the headline has other money": won and not re.search(figure, summary),
        "the grid has other money": won and page["cell"] and money(won["net_per_hour"]) not in page["cell"],
        "the list has other money": won and row and money(won["net_per_hour"]) not in row["text"],
        "a count is recommended where none wins": not verdict["count"]
        and re.search(r"(?i)(the recommended count|we recommend)", page["all"]),
        "it speaks of a count that it does not have": not study["best_count"] and "best count" in summary,
        "it offers a card that loses": not all(map(wins, page["toPrint"])),
        "it leads with a card that loses": page["hasCard"] and not (won or verdict["needs_no_count"]),
        "it hides a card that wins": won and not page["hasCard"],
        "a player's edge is not beatable": not plans and study["ev"] > 0 and label != "beatable",
        "a win is called too slow, or a slow one is not": ("too long to rely on" in summary)
        != (label == "marginal"),
        "it says that no main bet is needed": re.search(
            "needs no main bet|No other bet is required", page["all"]
        ),
        "a main bet is charged, or is not, against the Study": ("main bet on every round" in summary)
        != bool(dollars["main_bet"]),
        "it says that the bet is never good": "never favours" in summary
        and study["oracle"]["bets_per_shoe"]["value"],
        "it assumes a bankroll": "Your risk of ruin" in page["all"],
        "a blank is unfilled": re.search(r"\{\w+\}|\bNone\b(?![: ])|undefined|\bnan\b", page["all"]),
    }
    return [fault for fault, is_so in faults.items() if is_so]


def faults_of(page, base, folder):
    page.route(
        f"{base}read/**",
        lambda route: route.fulfill(path=folder / route.request.url.removeprefix(f"{base}read/")),
    )
    rows = page.evaluate(
        """async (address) => {
            const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
            return Object.fromEntries([...page.querySelectorAll("tr[data-slug]")].map((row) => [
                row.dataset.slug,
                {verdict: row.dataset.verdict, text: row.cells[3].textContent.replace(/\\s+/g, " ")},
            ]));
        }""",
        f"{base}read/index.html",
    )
    found = {}
    for path in sorted(folder.glob("bets/**/study.json")):
        key = path.parent.relative_to(folder / "bets").as_posix()
        read = page.evaluate(READ, f"{base}read/bets/{key}/")
        found[key] = contradictions(json.loads(path.read_bytes()), read, rows.get(key))
    return found


@pytest.mark.parametrize("site", ["the tests' own", "the catalogue"])
def test_no_page_contradicts_its_study(visit, base, public, site):
    folder = public if site == "the tests' own" else os.environ.get("BETVERDICT_BUILT_SITE")
    if not folder:
        pytest.skip("BETVERDICT_BUILT_SITE does not name a built site")
    found = faults_of(visit("method/"), base, Path(folder).absolute())
    assert len(found) > 30
    assert {key: faults for key, faults in found.items() if faults} == {}


def test_a_contradiction_is_found(visit, base, public):
    read = visit("method/").evaluate(READ, f"{base}bets/dragon-7/")
    study = json.loads((public / "bets/red-dog/study.json").read_bytes())
    assert {"the headline has another label", "it leads with a card that loses"} <= set(
        contradictions(study, read | {"toPrint": []}, None)
    )
