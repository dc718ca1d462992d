"""Small bet files for tests: with cards shown, a jackpot, a cap and a stripped shoe."""

import re

from builders import BETS


def _outcomes(*outcomes):
    return "".join(
        f'[[outcome]]\nname = "{name}"\nwhen = "{when}"\npays = "{pays}"\n' for name, when, pays in outcomes
    )


def _from_catalogue(slug):
    """Its standard table, at its own deck count alone."""
    text = (BETS / f"{slug}.toml").read_text(encoding="utf-8").partition("[[published]]")[0]
    return re.sub(r"other_decks = .*\n", "", text)


_SEVENS = "player1.rank == 7 and same_rank(player1, player2, up)"

TEXTS = {
    "bust-bonus": """format = 1
name = "Bust Bonus"
game = "blackjack"
shown = ["player1", "player2", "up"]
offered_when = "up.value in [2, 4, 5, 6, 8]"
[shoe]
decks = 2
"""
    + _outcomes(
        ("A bust from an 8", "dealer.bust and up.value == 8", "3 to 1"),
        ("A bust from a 2", "dealer.bust and up.value == 2", "3 to 2"),
        ("Any other bust", "dealer.bust", "6 to 5"),
    ),
    "third-card": """format = 1
name = "Player after the draw"
game = "baccarat"
shown = ["player1", "player2", "banker1", "banker2", "player3"]
offered_when = "player.first_two in [5, 6] and banker.first_two == 5"
[shoe]
decks = 8
"""
    + _outcomes(
        ("Player wins", "player.total > banker.total", "1 to 2"),
        ("A tie", "player.total == banker.total", "push"),
    ),
    "blazing-7s": """format = 1
name = "Blazing 7s"
game = "blackjack"
[shoe]
decks = 6
[jackpot]
stake = 1
meter = 20000
"""
    + _outcomes(
        ("Three suited sevens", f"{_SEVENS} and same_suit(player1, player2, up)", "100% of meter"),
        ("Three sevens of one colour", f"{_SEVENS} and same_color(player1, player2, up)", "10% of meter"),
        ("Three sevens", _SEVENS, "$200"),
        ("Your two cards are sevens", "player1.rank == 7 and player2.rank == 7", "$25"),
        ("One of them is", "player1.rank == 7 or player2.rank == 7", "$2"),
    ),
    "with-side-bets": """format = 1
name = "Blackjack with a side bet"
game = "blackjack"
wager = "main"
[shoe]
decks = 6
[rules]
late_surrender = true
[[plan]]
name = "Hi-Lo"
spread = 8
indices = ["insurance >= 3", "12 v 3 stand >= 2"]
side_bets = [{ bet = "capped-ladies", stake = 25 }]
""",
    "capped-ladies": _from_catalogue("lucky-ladies")
    + "[limits]\nmax_payout = 5000\n[scenario]\nstake = 25\n",
    "spanish-match": _from_catalogue("match-the-dealer")
    .replace("decks = 6", 'decks = 6\nwithout = "T"')
    .replace("22 to 1", "18 to 1")
    .replace("15 to 1", "13 to 1")
    .replace("11 to 1", "9 to 1")
    + "[limits]\nmax_bet = 50\nlast_round = 30\n[scenario]\nmain_edge = '0.4%'\n",
}


def write_felt_bet(folder, slug):
    path = folder / f"{slug}.toml"
    path.write_text(TEXTS[slug], encoding="utf-8")
    return path
