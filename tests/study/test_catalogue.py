"""Every bet in bets/ against its published edges."""

from fractions import Fraction

import pytest

from betverdict.betfile.load import as_its_sources_had_it, load_variants
from betverdict.model.bet import Bet
from builders import BETS, ROOT, catalogue_bet, oracle_of, price_of

SLUGS = sorted(path.stem for path in BETS.glob("*.toml"))
REAL_BETS = [slug for slug in SLUGS if slug not in ("high-draw", "the-match")]


@pytest.mark.parametrize("slug", [slug for slug in REAL_BETS if isinstance(catalogue_bet(slug), Bet)])
def test_every_published_edge_rounds_from_ours(slug):
    variants = load_variants(BETS / f"{slug}.toml")
    usual = oracle_of(variants[0])
    for bet in (each for variant in variants for each in (variant, *as_its_sources_had_it(variant).values())):
        edges = [
            each
            for each in bet.published
            if each.measure == "house_edge" and not (each.error or each.changes)
        ]
        oracle = oracle_of(bet) if edges and bet.changes else usual
        for edge in edges:
            shoe = bet.table.shoe.with_decks(edge.decks or bet.table.shoe.decks)
            ours = -100 * oracle.price_of(shoe.cards).ev_with(bet.pay_table.pays)
            rounds_to_it = round(ours, -edge.figure.as_tuple().exponent) == Fraction(edge.figure)
            assert rounds_to_it == (edge.disputed is None), (bet.key, edge.figure, float(ours))


def test_the_online_table_at_six_decks():
    assert round(float(price_of(catalogue_bet("21-plus-3-online", "shoe.decks=6")).ev), 6) == -0.046210


def test_every_real_bet_has_notes():
    assert sorted(path.stem for path in (ROOT / "site_src/notes").glob("*.md")) == REAL_BETS
