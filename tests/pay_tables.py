"""A small bet with several pay tables and deck counts."""

PAIRS = """format = 1
name = "Pairs and sevens"
game = "blackjack"
other_names = ["Twins"]

[shoe]
decks = 6
other_decks = [8, 2]
cards_behind_cut = 52

[[outcome]]
name = "Two sevens"
when = "player1.rank == 7 and player2.rank == 7"
pays = 50

[[outcome]]
name = "One seven"
when = "player1.rank == 7 or player2.rank == 7"
pays = 3

[[pay_table]]
name = "B"
pays = ["40 to 1", "5 for 1"]

[[pay_table]]
name = "=Rich <b>"
pays = [75, "7 to 2"]
decks = [1, 2]
"""


def write_pairs(folder, more=""):
    path = folder / "pairs.toml"
    path.write_text(PAIRS + more, encoding="utf-8")
    return path
