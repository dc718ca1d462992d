"""A par sheet for a spreadsheet: one row for each pay table and deck count."""

from betverdict.model.par import JudgedRow, ParRow, ParSheet
from betverdict.text.spreadsheet import as_csv


def par_csv(sheet: ParSheet) -> bytes:
    rows = [_cells(row) for row in sheet.rows]
    return as_csv(
        [[heading for heading, _ in rows[0]], *([cell for _, cell in row] for row in rows)]
    ).encode()


def _cells(row: ParRow) -> list[tuple[str, object]]:
    cells: dict[str, object] = {key: getattr(row, key) for key in ParRow.model_fields if key != "outcomes"}
    if isinstance(row, JudgedRow):
        cells |= {"cards_behind_cut": row.cards_behind_cut, "label": row.label}
        for key, win in (("ceiling_per_100", row.ceiling_per_100), ("count_per_100", row.count_per_100)):
            cells |= {key: win and win.value, f"{key}_error": win and win.error}
    by_outcome = (
        (f"{key}: {each.name}", getattr(each, key))
        for key in ("pays", "probability")
        for each in row.outcomes
    )
    return [*cells.items(), *by_outcome]
