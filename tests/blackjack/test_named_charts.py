"""The charts of the named games, against print and against the strategy that is played."""

import re

import numpy as np
import pytest

from betverdict.blackjack.analyser.basic_strategy import strategy_for
from betverdict.blackjack.model.chart import Row
from betverdict.blackjack.model.plays import FLAGS, action_of
from betverdict.text import strategy_text
from builders import catalogue_bet
from named_games import GAMES, HITS, SPANISH, basic
from plans import game

CLOSE_CELLS = {(SPANISH, 11, 9, "D4"), (SPANISH + HITS, 16, 0, "S5")}


def printed(strategy, stake=None):
    rows = strategy_text.printed_rows(strategy.chart(), stake)
    return {row: [text for text, _ in each.cells] for each in rows for row in each.rows}


@pytest.mark.parametrize(
    ("hand", "stands", "hits"),
    [
        (Row("hard", 10), "D5 D5 D D D D4 D3 H H H", None),
        (Row("hard", 13), "H H H H H H H H H H", "H H H H S4* H H H H H"),
        (Row("hard", 16), "S5 S6 S6 S S H H H H H", "S6 S6 S6 S S H H H H R"),
        (Row("hard", 17), "S S S S S S S6 S6 S6 R", None),
        (Row("soft", 18), "S4 S4 Ds4 Ds5 Ds5 S6 S4 H H H", "S4 S4 Ds4 Ds5 Ds6 S6 S4 H H H"),
        (Row("hard", 11), "D4 D5 D5 D5 D5 D4 D4 D4 D3 D3", None),
    ],
    ids=str,
)
def test_spanish_21s_chart_is_the_wizard_of_odds(hand, stands, hits):
    """Where ours differs, its play must be the better one by the exact EVs, and by very little."""
    for rules, theirs in (SPANISH, stands), (SPANISH + HITS, hits or stands):
        for column, (ours, wanted) in enumerate(
            zip(printed(basic(rules))[hand], theirs.split(), strict=True)
        ):
            if ours != wanted:
                assert (rules, hand.number, column, ours) in CLOSE_CELLS
                cards = min(int(ours[-1]), int(wanted[-1]))
                cell = basic(rules).cells(hand._replace(cards=cards))[column]
                best, second = sorted(cell.evs.values(), reverse=True)[:2]
                assert cell.evs[cell.action] == best < second + 0.002


@pytest.mark.parametrize("rules", [SPANISH, SPANISH + HITS])
def test_spanish_21s_rescues_are_the_wizard_of_odds(rules):
    rows = printed(basic(rules), "doubled")
    assert {"".join(rows[Row("hard", total, stake="doubled")]) for total in range(12, 17)} == {"SSSSSSRRRR"}
    assert "".join(rows[Row("hard", 17, stake="doubled")]) == "SSSSSSSSSR"
    assert Row("hard", 18, stake="doubled") not in rows


PLAYS = {
    "S": "stand",
    "H": "hit",
    "D": "double",
    "T": "triple",
    "Q": "quadruple",
    "P": "split",
    "R": "surrender",
}


def by_the_printed_chart(sheets, notes, row, pair, column, heading, allowed):
    """Follows the letters, digits and notes as a reader would."""
    rows, total = sheets[row.stake], row.usual.usual
    if pair and sheets[None][pair][column].lstrip("F") in ("P", "Rp"):
        return "surrender" if sheets[None][pair][column] == "Rp" and allowed & FLAGS["surrender"] else "split"
    for hand in (row.draw, row.draw.replace("spades", "one suit"), row.draw.split()[0]) if row.draw else ():
        if note := re.search(rf"With {hand}, (\w+) against ([^.]*)", notes):
            if heading in re.split(", | and ", note[2]):
                return note[1]
            break
    unlisted = ["S" if row.stake == "doubled" or row.number > 11 + 6 * (row.kind == "soft") else "H"] * 26
    text = rows.get(row._replace(draw=None), rows.get(total, unlisted))[column]
    letter, otherwise, digit = re.fullmatch(r"F?([A-Z])([a-z]?)(\d?)\*?", text).groups()
    if digit and (row.cards or 2) >= int(digit):
        return "hit"
    if row.stake == "doubled":
        plays = ("rescue" if each.upper() == "R" else PLAYS[each.upper()] for each in letter + otherwise)
        return next((each for each in plays if allowed & FLAGS[each]), "stand")
    return (
        PLAYS[letter] if letter == "S" or allowed & FLAGS[PLAYS[letter]] else PLAYS[otherwise.upper() or "H"]
    )


@pytest.mark.parametrize("slug", [*GAMES, "blackjack-h17-surrender", "charlie"])
def test_the_printed_chart_gives_every_play_that_the_trainer_marks_right(slug):
    table = game(rules="charlie = 5").table if slug == "charlie" else catalogue_bet(slug).table
    strategy = strategy_for(table.rules, table.shoe)
    tables, chart = strategy.tables, strategy.chart()
    sheets = {stake: printed(strategy, stake) for stake in (None, "free", "doubled")}
    notes, wrong, checked = " ".join(strategy_text.bonus_notes(chart)), [], 0
    for column, place in enumerate(strategy_text.columns(chart)):
        for state in np.flatnonzero(strategy.tallies[0].at_stake[:, place] > 0):
            row, allowed = tables.rows[tables.row[state]], tables.allowed[state][place]
            if allowed & ~FLAGS["split"] and not tables.stops[state]:
                pair = tables.rows[tables.pair_row[state]] if allowed & FLAGS["split"] else None
                read = by_the_printed_chart(sheets, notes, row, pair, column, chart.columns[place], allowed)
                checked += 1
                if read != action_of(strategy.by_state[place, state]):
                    wrong.append(
                        (str(row), chart.columns[place], read, action_of(strategy.by_state[place, state]))
                    )
    assert (wrong, checked > 400) == ([], True)


def test_a_soft_21_draws_where_a_bonus_makes_that_right():
    strategy = basic('[[bonus]]\nranks = "A 2 8 T"\npays = "100 to 1"')
    assert any(
        note.startswith("With A-2-8, hit against") for note in strategy_text.bonus_notes(strategy.chart())
    )
    assert strategy.play.ev == pytest.approx(strategy.best_ev, rel=0.01)


def test_a_note_names_each_suit_that_has_a_bonus():
    bonuses = (
        f'[[bonus]]\nranks = "6 7 8"\nsuits = "{suit}"\npays = 10\n' for suit in ("hearts", "diamonds")
    )
    notes = strategy_text.bonus_notes(basic("".join(bonuses)).chart())
    assert [note.partition(",")[0] for note in notes if "6-7" in note] == [
        "With 6-7 in diamonds",
        "With 6-7 in hearts",
    ]


@pytest.mark.parametrize("slug", GAMES)
def test_each_cell_has_the_ev_of_its_own_play(slug):
    rows = strategy_for(catalogue_bet(slug).table.rules, catalogue_bet(slug).table.shoe).chart().rows
    assert [
        str(row.row) for row in rows for cell in row.cells if cell.evs and cell.action not in cell.evs
    ] == []


def test_the_chart_after_a_double_explains_each_of_its_letters():
    words = strategy_text.after_a_double(basic("doubles = 2\ndouble_up_to = 3\nrescue = true").chart())
    assert ("R is to rescue" in words, "T is to triple" in words, "small r" in words) == (True, True, True)
