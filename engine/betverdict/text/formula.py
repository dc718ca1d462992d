"""The oracle's formula as text."""

from collections.abc import Sequence
from typing import NamedTuple

from betverdict.model.findings import FormulaTerm
from betverdict.text import figures

_LETTERS = "kabcdefghijlmpqstuvwxyz"


class Formula(NamedTuple):
    text: str
    legend: list[str]


def write_formula(terms: Sequence[FormulaTerm]) -> Formula:
    cards_left = "n is the number of cards left"
    groups = list(dict.fromkeys(group for term in terms for group in term.powers))
    shapes = {(term.coefficient, *term.powers.values()) for term in terms}
    if len(terms) > 1 and len(shapes) == 1 and len(terms[0].powers) == 1:
        (power,) = terms[0].powers.values()
        text = _term(terms[0], f"Σ {_falling('r', power)}")
        return Formula(
            f"EV = {text} − 1", [f"r is the number left of each of {' · '.join(groups)}", cards_left]
        )

    letters = dict(zip(groups, _LETTERS if len(groups) == 1 else _LETTERS[1:], strict=False))
    parts = [
        _term(term, " × ".join(_falling(letters[group], power) for group, power in term.powers.items()))
        for term in terms
    ]
    text = f"EV = {' + '.join(parts)} − 1".replace("+ −", "− ") if parts else "EV = −1"
    legend = [f"{letter} is the number left of {group}" for group, letter in letters.items()]
    return Formula(text, [*legend, cards_left] if legend else [])


def _falling(letter: str, power: int) -> str:
    return letter + "".join(f"({letter}−{taken})" for taken in range(1, power))


def _term(term: FormulaTerm, top: str) -> str:
    coefficient, degree = figures.decimal_or_fraction(term.coefficient), sum(term.powers.values())
    if degree == 0:
        return coefficient
    return f"{coefficient} × {top} / {'n' if degree == 1 else '(' + _falling('n', degree) + ')'}"
