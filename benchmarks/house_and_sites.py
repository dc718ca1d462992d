"""Times par sheets, a blackjack plan, the house's commands, and how a build grows with the number of bets."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from commands import Installation, installations

FOUR_TABLES = ("par", "bets/pairs.toml", "--decks", "2,4,6,8")
PAIRS = """format = 1
name = "Pairs"
game = "blackjack"
outcome = [
  { when = "same_rank(player1, player2) and same_suit(player1, player2)", pays = 25 },
  { when = "same_rank(player1, player2) and same_color(player1, player2)", pays = 12 },
  { when = "same_rank(player1, player2)", pays = 6 },
]
pay_table = [
  { name = "B", pays = [30, 10, 5] },
  { name = "C", pays = [25, 12, 5] },
  { name = "D", pays = [25, 15, 5] },
]
[shoe]
decks = 6
"""
PLAN = """format = 1
name = "Six decks"
game = "blackjack"
wager = "main"
[shoe]
decks = 6
[[plan]]
name = "Hi-Lo"
ramp = { 1 = 2, 2 = 4, 3 = 8, 4 = 12 }
indices = 18
"""
SMALL_BET = """format = 1
name = "Sevens {number}"
game = "draw"
[shoe]
cards = "2 2 3 7 7 9 K K"
cards_behind_cut = 1
[[outcome]]
when = "card1.rank == 7"
pays = {pays:.4f}
"""
SMALL_SITE = 30


def small_site(program: Installation, bets: int) -> float:
    folder = program.site / f"small-{bets}"
    (folder / "bets").mkdir(parents=True)
    for number in range(bets):
        text = SMALL_BET.format(number=number, pays=2 + number / 1000)
        (folder / f"bets/sevens-{number}.toml").write_text(text, encoding="utf-8")
    seconds = program.run("build", folder).seconds
    shutil.rmtree(folder)
    return seconds


def main(program: Installation) -> None:
    for name, text in (("plan", PLAN), ("pairs", PAIRS)):
        (program.site / f"bets/{name}.toml").write_text(text, encoding="utf-8")
    for what, arguments in {
        "`par`, four tables at four deck counts": FOUR_TABLES,
        "the same with `--verdicts`": (*FOUR_TABLES, "--verdicts"),
        "`analyze` of a six-deck game with one plan, to 3%": (
            "analyze",
            "bets/plan.toml",
            "--precision",
            "3%",
        ),
        "`analyze` of six-deck blackjack": ("analyze", "bets/blackjack-6-decks.toml"),
        "`analyze` of Spanish 21": ("analyze", "bets/spanish-21.toml"),
        "`design` of Lucky Lucky's eight lines": ("design", "bets/lucky-lucky.toml", "--edge", "2%..8%"),
        "`protect` of Lucky Lucky": ("protect", "bets/lucky-lucky.toml"),
        "`protect` of Dragon 7": ("protect", "bets/dragon-7.toml"),
    }.items():
        _, *costs = (program.with_only_kernels(*arguments) for _ in range(3))  # the first compiles
        print(f"| {what} | {min(costs).seconds:.1f} | {min(costs).megabytes:.0f} |", flush=True)
    small_site(program, 1)
    for bets in (SMALL_SITE, 10 * SMALL_SITE):
        print(f"| a site of {bets} small bets | {small_site(program, bets):.1f} | |", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(installations(__doc__, Path(scratch))[0])
