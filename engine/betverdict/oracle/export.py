"""A question's oracles as plain data, which `site_src/js/core/oracle.js` evaluates."""

import json

from betverdict.blackjack.wager_oracle import WagerOracle
from betverdict.model.bet import Question
from betverdict.model.cards import Composition
from betverdict.oracle.bet_oracle import Oracle


def oracles_as_json(question: Question) -> str:
    table = question.table
    if question.wager:
        oracles = [_expansion(WagerOracle(question.wager, table))]
    else:
        oracles = [_polynomial(Oracle.compile(table, each), table.shoe.cards) for each in question.pay_tables]
    return json.dumps(oracles, separators=(",", ":"))


def _polynomial(oracle: Oracle, shoe: Composition) -> dict[str, object]:
    """Of EV + 1. A term is its weight, then a group and the cards already taken from it, for each factor."""
    polynomial = oracle.polynomial
    rows, weights, denominator = polynomial.weighted([pays + 1 for pays in oracle.pay_table.pays])
    terms = [
        [weight, *(number for factor in zip(groups[:degree], taken, strict=False) for number in factor)]
        for weight, groups, taken, degree in zip(
            weights / denominator,
            polynomial.terms[rows].tolist(),
            polynomial.taken[rows].tolist(),
            polynomial.degrees[rows],
            strict=True,
        )
    ]
    needed = oracle.game.cards_needed(shoe)
    return {"kind": "polynomial", "cardsNeeded": needed, "groups": polynomial.groups, "terms": terms}


def _expansion(oracle: WagerOracle) -> dict[str, object]:
    expansion = oracle.expansion(oracle.table.shoe.cards)
    return {
        "kind": "expansion",
        "cardsNeeded": oracle.game.safe_depth,
        "classes": expansion.classes,
        "fresh": expansion.fresh.tolist(),
        "ev": expansion.ev,
        "effects": expansion.effects.tolist(),
        "together": expansion.together.tolist(),
    }
