"""Reading shown cards, shoes, limits and jackpots."""

import json
import time
import tomllib
from fractions import Fraction

import jsonschema
import pytest

from betverdict.betfile.conditions import parse_condition
from betverdict.betfile.json_schema import bet_schema
from betverdict.betfile.load import load_bet, parse_bet
from betverdict.errors import InputError
from betverdict.model.bet import Shown
from betverdict.model.cards import card_name
from betverdict.model.conditions import DEALER_ONE_COLOR, DEALER_SUITED, CardFact, Operation
from betverdict.model.pays import Jackpot, Limits, Prize

JACKPOT = "jackpot = { stake = 5, meter = 0 }"
FIRST_FOUR = '"player1", "player2", "banker1", "banker2"'


def file(*lines, game="blackjack", shoe="decks = 6", when="True", pays='"10 to 1"'):
    """`lines` are at the top of the file, so their tables are inline. With no `pays` there is no outcome."""
    outcome = f'[[outcome]]\nwhen = "{when}"\npays = {pays}' if pays else ""
    return "\n".join(["format = 1", 'name = "Test"', f'game = "{game}"', *lines, "[shoe]", shoe, outcome])


def wager(*lines, kind="main", **more):
    return file(f'wager = "{kind}"', *lines, pays=None, **more)


def read(text, *overrides):
    return parse_bet(text, "test", overrides)


@pytest.fixture
def combine(tmp_path):
    def load(one, two, *overrides):
        (tmp_path / "one.toml").write_text(one)
        (tmp_path / "two.toml").write_text(two)
        (tmp_path / "both.toml").write_text('format = 1\nname = "Both"\ncombine = ["one", "two"]')
        return load_bet(tmp_path / "both.toml", overrides)

    return load


def test_shown_cards_and_an_offer_that_reads_a_hidden_one():
    when = "up.rank == A and not dealer.blackjack"
    bet = read(file('shown = ["player1", "Up"]', f'offered_when = "{when}"'))
    assert bet.shown == Shown(("player1", "up"), parse_condition(when, "blackjack"))
    assert bet.offered_when == when


@pytest.mark.parametrize(
    ("lines", "cards"),
    [(['shown = ["card3"]'], 3), (['shown = ["card1"]', 'offered_when = "card4.rank == 2"'], 4)],
)
def test_a_draw_round_deals_the_cards_that_the_offer_needs(lines, cards):
    assert read(file(*lines, game="draw", when="card2.rank == A")).table.rules.cards_per_round == cards


def test_the_dealers_whole_hand_and_pairs():
    assert parse_condition("same_suit(dealer)", "blackjack") == DEALER_SUITED
    assert parse_condition("same_color(dealer)", "blackjack") == DEALER_ONE_COLOR
    pairs = Operation("pairs", (CardFact("up", "rank"), CardFact("player3", "rank")))
    assert parse_condition("pairs(up, player3) == 1", "blackjack").operands[0] == pairs


def test_a_spanish_shoe_keeps_its_faces():
    shoe = read(file(shoe='decks = 6\nwithout = "10"')).table.shoe
    assert [card_name(card) for card in shoe.removed] == ["Tc", "Td", "Th", "Ts"]
    assert (shoe.size, shoe.decks, shoe.values[-1], shoe.cards_behind_cut) == (288, 6, 72, 72)


@pytest.mark.parametrize(
    ("shoe", "behind"),
    [
        ('decks = 6\ndealt = "75%"', 78),
        ('decks = 1\ndealt = "70%"', 16),
        ('decks = 6\ndealt = "4.5 decks"', 78),
        ('decks = 2\ndealt = "1 Deck"', 52),
        ('decks = 6\ndealt = "4.5 decks"\nwithout = "T"', 72),
        ('decks = 6\ndealt = "234 cards"', 78),
        ('decks = 1\ndealt = "65 %"', 18),
        ('decks = 1\ndealt = "62.5%"', 19),
        ('decks = 1\ndealt = "100%"', 0),
        ('decks = 1\ndealt = "50%"\nwithout = "T"', 24),
    ],
)
def test_dealt_is_to_the_nearest_card(shoe, behind):
    assert read(file(shoe=shoe)).table.shoe.cards_behind_cut == behind


@pytest.mark.parametrize(
    ("written", "override", "behind"),
    [
        ('dealt = "50%"', "shoe.cards_behind_cut=20", 20),
        ("cards_behind_cut = 20", "shoe.dealt=50%", 156),
        ('dealt = "50%"', "shoe.decks=2", 52),
        ('without = "T"', "shoe.cards=2 2 7 7 T T K K", 2),
    ],
)
def test_an_override_replaces_the_key_that_it_stands_for(written, override, behind):
    assert read(file(shoe=f"decks = 6\n{written}"), override).table.shoe.cards_behind_cut == behind


def test_limits():
    text = file('limits = { max_bet = 25, max_payout = "$5,000", last_round = 50 }', pays='"1,000 to 1"')
    bet = read(text)
    assert (bet.limits, bet.table.last_round, bet.scenario.stake) == (Limits(25, 5000), 50, 25)
    assert (bet.outcomes[0].written, bet.outcomes[0].pays) == (1000, 200)
    assert read(text, "scenario.stake=7.5").outcomes[0].pays == Fraction(2000, 3)
    assert read(wager("limits.max_bet = 500")).scenario.stake == 500


@pytest.mark.parametrize(
    ("pays", "written", "net"),
    [
        ("$200", Prize(dollars=200), 39),
        ("$1,000.50", Prize(dollars=Fraction(2001, 2)), Fraction(1991, 10)),
        ("10% of meter", Prize(share_of_meter=Fraction(1, 10)), 399),
        ("100 % of the Meter", Prize(share_of_meter=1), 3999),
        ("200 to 1", 200, 200),
    ],
)
def test_a_prize_does_not_return_the_stake(pays, written, net):
    shares_the_meter = "pay_table = [{ name = 'B', pays = ['the meter'] }]"
    jackpot = "jackpot = { stake = 5, meter = 20000 }"
    bet = read(file(jackpot, shares_the_meter, "limits.max_bet = 25", pays=f'"{pays}"'))
    assert (bet.jackpot, bet.scenario.stake) == (Jackpot(5, 20000), 5)
    assert (bet.outcomes[0].written, bet.outcomes[0].pays) == (written, net)


def test_published_figures_go_when_another_stake_changes_the_pays():
    text = file("limits.max_payout = 500", "scenario.stake = 25", 'published = [{ house_edge = "1%" }]')
    assert read(text, "scenario.stake=50").published
    assert not read(text, "scenario.stake=51").published


MISUSES = [
    (file("shown = []"), "shown: is empty"),
    (file('shown = "up"'), "shown: must be a list of cards"),
    (file("shown = [1]"), "shown: must be a list of cards"),
    (file('shown = ["up", "up"]'), "shown: names up twice"),
    (file('shown = ["banker1"]'), "shown: blackjack has no card 'banker1'"),
    (file('shown = ["player"]'), "shown: 'player' is a hand"),
    (file('shown = ["player3"]'), "shown: player3 cannot be shown"),
    (file('shown = ["up", "dealer3"]'), "shown: whether dealer3 is drawn .*; add hole$"),
    (file('shown = ["up", "hole", "dealer4"]'), "shown: whether dealer4 is drawn .*; add dealer3$"),
    (file('shown = ["player1", "player2", "player3"]', game="baccarat"), "shown: .*; add banker1, banker2$"),
    (file(f'shown = [{FIRST_FOUR}, "banker3"]', game="baccarat"), "shown: .*; add player3$"),
    (
        file('shown = ["card3"]', "rules.cards_per_round = 2", game="draw"),
        "shown: card3 is never on the table",
    ),
    (file(shoe='decks = 6\nshown = ["up"]'), "shoe.shown: unknown key; it belongs at the top"),
    (file('offered_when = "up.rank == A"'), "offered_when: needs shown"),
    (file('shown = ["up"]', 'offered_when = "up.rank"'), "offered_when: 'up.rank' is a number, not a test"),
    (file('shown = ["up"]', 'offered_when = "player.free_bets > 0"'), "rules.free_bet: this bet reads"),
    (
        file('shown = ["up"]', 'offered_when = "up.color == red"', shoe='cards = "A K"'),
        "shoe.cards: .* suits",
    ),
    (file(when="same_color(dealer)", shoe='cards = "A K"'), "shoe.cards: .* suits"),
    (wager('shown = ["up"]'), "shown: a wager is made before"),
    (wager('offered_when = "True"'), "offered_when: a wager is made before"),
    (
        file('shown = ["up"]', 'offered_when = "player.free_bets > 0"', when="player3.rank == 7"),
        "outcome.1.when: a bet cannot read both player3 and player.free_bets",
    ),
    (file(when="pairs(up, hole)"), "outcome.1.when: .* is a number, not a test"),
    (file(when="pairs(up, up) == 1"), "outcome.1.when: pairs names the same card twice"),
    (file(when="same_suit(dealer, up)"), "outcome.1.when: same_suit takes cards"),
    (file(when="same_rank(dealer)"), "outcome.1.when: same_rank of the dealer's final hand is not supported"),
    (file(when="same_suit(banker)", game="baccarat"), r"outcome.1.when: .* same_suit\(banker1, banker2\)"),
    (file(when="player.soft", game="baccarat"), "outcome.1.when: player has no .soft"),
    (file(shoe='cards = "A K T"\nwithout = "T"'), "shoe.without: .* needs decks"),
    (file(shoe="decks = 6\nwithout = 10"), "shoe.without: write the cards in quotes"),
    (file(shoe='decks = 6\nwithout = "tens"'), "shoe.without: 'tens' is not a card"),
    (file(shoe='decks = 6\nwithout = "T Th"'), "shoe.without: names Th twice"),
    (file(shoe='decks = 6\nwithout = "A 2 3 4 5 6 7 8 9 T J Q K"'), "shoe.without: leaves no cards"),
    (file(shoe="decks = 6\ndealt = 0.75"), "shoe.dealt: write how much of the shoe is dealt"),
    (file(shoe='decks = 2\ndealt = "4.5 decks"'), "shoe.dealt: is 234 cards, and the shoe holds only 104"),
    (file(shoe='decks = 6\ndealt = "101%"'), "shoe.dealt: must be above 0%, and at most 100%"),
    (file(shoe='decks = 1\ndealt = "0.75%"'), "shoe.dealt: is less than one card"),
    (file(shoe='decks = 6\ndealt = "75%"\ncards_behind_cut = 0'), "shoe: has cards_behind_cut and dealt"),
    (file("limits = [{ max_bet = 5 }]"), r"limits: write \[limits\], with single brackets"),
    (file("limits.max_bet = 0"), "limits.max_bet: must be 0.01 or more"),
    (file("limits.max_payout = 5.000"), "limits.max_payout: the point in 5.000 could mark"),
    (file('limits.max_payout = "5,00"'), "limits.max_payout: the comma in"),
    (file("limits.max_payout = 1e99"), "limits.max_payout: must be at most"),
    (file("limits.last_round = 0"), "limits.last_round: must be greater than or equal to 1"),
    (file("limits.max_bet = 25", "scenario.stake = 26"), r"scenario.stake: \$26 is above limits.max_bet"),
    (file("jackpot.stake = 1"), "jackpot.meter: is missing"),
    (file("jackpot = { stake = 1, meter = -1 }"), "jackpot.meter: must be 0 or more"),
    (file(JACKPOT, "scenario.stake = 1"), r"scenario.stake: \$1 is not the jackpot's stake of \$5"),
    (file(JACKPOT, "limits.max_bet = 1"), r"jackpot.stake: \$5 is above limits.max_bet"),
    (file(pays='"$200"'), r"outcome.1.pays: a prize needs a \[jackpot\]"),
    (file(JACKPOT, pays='"110% of meter"'), "outcome.1.pays: a share of the meter is"),
    (file(JACKPOT, pays='"10%"'), "outcome.1.pays: .* '10% of meter'"),
    (file(JACKPOT, pays='"$1.000"'), "outcome.1.pays: the point in 1.000 could mark"),
    (file("jackpot = { stake = 0.01, meter = 1e9 }", pays='"meter"'), "outcome.1.pays: must be at most"),
    *(
        (file(pays=f'"{odds} to 1"'), "outcome.1.pays: the comma in")
        for odds in ("0,950", "1,0000", "1000,000")
    ),
    (file(JACKPOT, 'rules.blackjack_pays = "$5"'), "rules.blackjack_pays: must be odds"),
    (wager(JACKPOT), "jackpot: a file with a wager has no prizes"),
    (wager("limits.max_payout = 5"), "limits.max_payout: only the pays of outcomes can be capped"),
]


@pytest.mark.parametrize(("text", "fault"), MISUSES, ids=[fault for _, fault in MISUSES])
def test_a_misuse_names_the_file_the_key_and_the_cause(tmp_path, monkeypatch, text, fault):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=rf"^mine\.toml: {fault}"):
        load_bet(path.relative_to(tmp_path))


@pytest.mark.parametrize(
    "text",
    [
        file("shown = [" + '"up",' * 40_000 + "]"),
        file(shoe='decks = 6\nwithout = "' + "As" * 100_000 + '"'),
        file(pays='"1' + ",000" * 50_000 + ' to 1"'),
        file("count = [{ name = 'Long', tags = [" + "1," * 100_000 + "] }]"),
        file(*(f"key{number} = 1" for number in range(15_000))),
        file("a" * 200_000 + " = 1"),
    ],
    ids=["shown", "without", "pays", "tags", "many keys", "long key"],
)
def test_long_input_is_refused_quickly(text):
    started = time.process_time()
    with pytest.raises(InputError):
        read(text)
    assert time.process_time() - started < 3


CAPPED = file("limits.max_payout = 500", "scenario.stake = 60")


@pytest.mark.parametrize(
    ("second", "stake"), [(file("limits.max_bet = 25"), 25), (CAPPED, 60), (file(JACKPOT), 5)]
)
def test_a_combinations_default_stake_gives_way(combine, second, stake):
    assert combine(file(), second).scenario.stake == stake


def test_a_last_round_is_set_for_every_bet_of_a_combination(combine):
    assert [bet.table.last_round for bet in combine(file(), file(), "limits.last_round=9").bets] == [9, 9]


@pytest.mark.parametrize(
    ("one", "two", "overrides", "fault"),
    [
        (file(), file('shown = ["up"]'), [], "combine: two.toml: shown: only bets that are made before"),
        (file(), file("limits.max_bet = 25"), ["scenario.stake=26"], r"scenario.stake: \$26 is above two's"),
        (file(), CAPPED, ["scenario.stake=25"], r"scenario.stake: \$25 is not two's stake of \$60"),
        (CAPPED, file(JACKPOT), [], r"combine: one's stake of \$60 is not two's stake of \$5"),
        (CAPPED, file("limits.max_bet = 25"), [], r"combine: one's stake of \$60 is above two's max_bet"),
        (file(), file("limits.last_round = 9"), [], "they differ in limits.last_round"),
        (file(), file(shoe='decks = 6\nwithout = "T"'), [], "they differ in .*shoe.without"),
        (file(), file(), ["limits.max_bet=5"], "limits: unknown key; it belongs in the file of each bet"),
    ],
    ids=range(8),
)
def test_faults_of_a_combination(combine, one, two, overrides, fault):
    with pytest.raises(InputError, match=fault):
        combine(one, two, *overrides)


def test_the_json_schema_agrees_with_the_reader():
    validator = jsonschema.Draft202012Validator(json.loads(bet_schema()))
    count = "count = [{{ name = 'Mine', true_count = '+4', tags = {} }}]".format
    for text in (
        file(
            'shown = ["up"]', 'offered_when = "up.rank == A"', shoe='decks = 6\nwithout = "T"\ndealt = "75%"'
        ),
        file(JACKPOT, 'limits = { max_bet = 5, max_payout = "$5,000", last_round = 9 }', pays='"$200"'),
        file(count("[1, 1, 1, 1, 1, 1, 1, 1, 1, -2.25]")),
        file(count('{ "2-6" = 1 }')),
        wager("limits.max_bet = 5"),
    ):
        read(text)
        validator.validate(tomllib.loads(text))
    for text in (
        *(file(f"shown = {cards}") for cards in ("[]", '["card1"]', '["player3"]', '["up", "up"]', '"up"')),
        *(file(line) for line in ('offered_when = "True"', "limits.max_bet = 0", "jackpot.stake = 1")),
        file(count("[1, 2]")),
        file(shoe="decks = 6\ndealt = 0.75"),
        wager('shown = ["up"]'),
        wager(JACKPOT),
    ):
        assert not validator.is_valid(tomllib.loads(text)), text
