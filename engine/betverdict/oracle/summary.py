"""What a polynomial depends on, and its formula where that is short."""

from collections import Counter
from fractions import Fraction

from betverdict.model.card_names import label_for
from betverdict.model.cards import Composition, members
from betverdict.model.findings import FormulaTerm, OracleSummary
from betverdict.oracle.fixed import FixedOracle

_LONGEST_FORMULA = 4
_LONGEST_SUM_OF_LIKE_TERMS = 52


def summarize(oracle: FixedOracle) -> OracleSummary:
    shoe, (rows, *_) = oracle.shoe, oracle.polynomial.weighted(oracle.returns)
    return OracleSummary(
        terms=int((oracle.polynomial.degrees[rows] > 0).sum()),
        degree=oracle.polynomial.degree_within(shoe),
        classes=tuple(
            label_for(cards, shoe) for cards in members(oracle.classes) if any(shoe[c] for c in cards)
        ),
        cards_needed=oracle.game.cards_needed(shoe),
        formula=_formula(oracle, shoe) if oracle.has_formula else None,
    )


def _formula(oracle: FixedOracle, shoe: Composition) -> tuple[FormulaTerm, ...] | None:
    polynomial = oracle.polynomial
    rows, weights, denominator = polynomial.weighted(oracle.returns)
    if len(rows) > _LONGEST_SUM_OF_LIKE_TERMS:
        return None
    terms = []
    for row, weight in zip(rows, weights, strict=True):
        degree = polynomial.degrees[row]
        powers = Counter(
            label_for(polynomial.groups[group], shoe) for group in polynomial.terms[row, :degree]
        )
        if polynomial.taken[row].sum() != sum(power * (power - 1) // 2 for power in powers.values()):
            return None  # one of its groups holds another, which falling powers cannot say
        terms.append(FormulaTerm(coefficient=Fraction(weight, denominator), powers=powers))
    shapes = {(term.coefficient, *term.powers.values()) for term in terms}
    alike = len(shapes) == 1 and len(terms[0].powers) == 1
    return tuple(terms) if alike or len(terms) <= _LONGEST_FORMULA else None
