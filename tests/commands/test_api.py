"""The Python interface, as a notebook uses it."""

import json
from fractions import Fraction

import numpy as np
import pytest

import betverdict
from builders import BETS


def test_load_price_and_analyse(run):
    bet = betverdict.load_bet(str(BETS / "high-draw.toml"))
    assert betverdict.price(bet).exact == Fraction(-1, 15)
    assert betverdict.price(bet, seen=[2, "7"]).outcomes[0].probability == 0.5
    assert betverdict.analyze(bet, seed=np.int64(0)).model_dump(mode="json") == json.loads(
        run("analyze", BETS / "high-draw.toml", "--json").out
    )


def test_changes_and_wagers():
    eight_decks = betverdict.load_bet(BETS / "blackjack-6-decks.toml", changes=["shoe.decks=8"])
    assert betverdict.price(eight_decks).ev == pytest.approx(-0.004305806, abs=1e-9)


@pytest.mark.parametrize(
    "wrong",
    [{"shoes": 1}, {"precision": 0.02}, {"precision": "0%"}, {"seed": -1}, {"jobs": 0}, {"jobs": "2"}],
)
def test_a_bad_argument_is_named(wrong):
    with pytest.raises(betverdict.InputError, match=f"^{next(iter(wrong))}: "):
        betverdict.analyze(betverdict.load_bet(BETS / "high-draw.toml"), **wrong)
