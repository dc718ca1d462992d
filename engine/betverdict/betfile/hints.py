"""What to say of a word that is not ours: our word for the same thing, or that the thing is not supported.

The tables' keys are patterns, which must match the whole word in lower case, with no underscores or spaces.
"""

import re
from collections.abc import Collection, Mapping

from betverdict.errors import suggestion
from betverdict.model.table import GameName

_FINAL_HAND = (
    "the player's final hand is not supported, since it depends on how the hand is played; "
    "a bet can read player1, player2 and player3"
)
_NEVER_SUPPORTED = {
    r".*joker.*|wilds?|wildcards?": "jokers and wild cards are not supported",
    r".*multipl(y|ier).*": "multipliers are not supported; each outcome has one fixed pay",
}

# Each names the key that is meant, and anything more that must be said of it.
_KEYS_FOR = {
    r"cut|cutcards?|cutoff|cardscut(off)?|cardsbehind": ("cards_behind_cut", ""),
    r"(deck)?pen(etration)?|depth": ("dealt", 'It is a share of the shoe, such as "75%", or "4.5 decks"'),
    r"(n|num|numberof)decks|deckcount|packs": ("decks", ""),
    r"removed?(cards)?|exclude|strip(ped)?": ("without", ""),
    r"spanish(deck|21)?": ("without", 'A Spanish shoe has without = "T"'),
    r"burn(ed|t)?cards?": ("burn", ""),
    r"rtp|return(toplayer)?|payback": ("house_edge", "It is 100% minus the return to player"),
    r"edge|houseadvantage": ("house_edge", ""),
    r"pay(out|off)s?|odds|prize": ("pays", ""),
    r"pay(tables|outtables?|schedules?)|tables?|variants?": ("pay_table", ""),
    r"(more|extra|also|alt|alternative)decks|deckcounts": ("other_decks", ""),
    r"aka|alias(es)?|alsoknownas": ("other_names", ""),
    r"condition|if": ("when", ""),
    r"title": ("name", ""),
    r"description": ("summary", ""),
    r"visible|exposed|faceup|showncards|cardsshown": ("shown", ""),
    r"offer(ed)?(if)?|(only|available)(when|if)": ("offered_when", ""),
    r"(table|bet)(max|limit)|maximumbet|max(imum)?(stake|wager)": ("max_bet", ""),
    r"(payout|win)?cap|max(imum)?(win|pay|prize)|maximumpayout|(payout|aggregate)limit": ("max_payout", ""),
    r"maxrounds?|lasthand": ("last_round", ""),
    r"progressive": ("jackpot", ""),
    r"bet|betsize": ("stake", ""),
    r"handsperhour": ("rounds_per_hour", ""),
    r"players|spots": ("seats", ""),
    r"h17|(dealer)?hits(on)?soft17": ("hit_soft_17", ""),
    r"s17|(dealer)?stands?(on)?soft17": ("hit_soft_17", "A dealer who stands has hit_soft_17 = false"),
    r"das": ("double_after_split", ""),
    r"rsa": ("resplit_aces", ""),
    r"ls": ("late_surrender", ""),
    r"surrender": ("late_surrender", "Surrender before the dealer checks for a natural is early_surrender"),
    r"es(10)?|earlysurrender.+": ("early_surrender", 'It is "ten" or "any"'),
    r"hsa|(hit|draw(to)?)(split)?aces": ("hit_split_aces", ""),
    r".+charlie|charlie.+|.+cardtrick": ("charlie", "It is the number of cards, as in charlie = 5"),
    r"maxsplits|resplits?": ("max_hands", "It counts hands, so it is one more than the splits"),
    r"enhc|nopeek|noholecard": ("peek", "A game with no hole card has peek = false"),
    r"(blackjack|bj|natural)payout|(bj|natural)pays": ("blackjack_pays", ""),
    r"redoubles?|redoubling|maxdoubles": ("doubles", "It is how many times a hand may double"),
    r"double(down)?rescue|forfeit": ("rescue", ""),
    r"obo|obbo|original(andbusted)?bets?only": ("no_peek_loses", 'It is "original" or "original and busted"'),
    r"bonuses": ("bonus", ""),
    r"tc|trigger|index": ("true_count", "A count with no division has a running_count instead"),
    r"rc": ("running_count", ""),
    r"irc|initial(running)?count": ("start", ""),
    r"weights|pointvalues": ("tags", ""),
    r"link": ("url", ""),
    r"indexes|deviations": ("indices", ""),
    r"bet(ting)?ramp|bets": ("ramp", ""),
    r"betspread": ("spread", ""),
    r"wong(in)?|backcount(ing)?": ("sit_out_below", ""),
    r"wongout|(exit|leave)(at)?|exitbelow": ("leave_below", ""),
    r"ror|risk(ofruin)?": ("ruin", ""),
    r"(ace|aces)(side)?count": ("side_count", 'It is "aces"'),
    r"hours|trip": ("trip_hours", ""),
    r"rounds(dealt|pershoe|perdeck)|shuffleafter": ("rounds", ""),
}
_KEYS_NOT_SUPPORTED = {
    r"min(imum)?(bet|stake|wager)|tablemin": "only a [[plan]] has a min_bet; give the stake played",
    r"commission|vig": "a commission has no key; take it off the pays, as in pays = 0.95",
    r"csm|continuousshuffler?": "a continuous shuffler is not supported; its edge is the fresh shoe's",
    r"reseed|reset|contribution(rate)?": "a meter that moves is not supported; give the meter as it stands",
    r"envy(bonus)?": "envy bonuses are not supported",
}

_NAMES_FOR = {
    r"(dealer)?upcard|dealerup|dealer1": "up",
    r"(dealer)?(hole|down)card|dealerhole|dealer2": "hole",
    r"bank|banco": "banker",
    r"punto": "player",
    r"aces?": "A",
    r"tens?": "T",
    r"jacks?": "J",
    r"queens?": "Q",
    r"kings?": "K",
}
_NAMES_NOT_SUPPORTED: dict[GameName, dict[str, str]] = {
    "draw": {r"card([7-9]|[1-9]\d+)": "a bet can read card1 to card6, and no further"},
    "baccarat": {r"(player|banker)([4-9]|[1-9]\d+)": "a baccarat hand has at most three cards"},
    "blackjack": {
        r"dealer([5-9]|[1-9]\d+)": (
            "the dealer's cards past dealer4 cannot be read one by one; "
            "of the whole hand there are dealer.cards, dealer.total, same_suit(dealer) and same_color(dealer)"
        ),
        r"player([4-9]|[1-9]\d+)|(player)?final(hand|total)?": _FINAL_HAND,
    },
}

_FACTS_FOR = {
    r"sum|score|points": "total",
    r"(n|num)cards|cardcount|length": "cards",
    r"bj|natural": "blackjack",
    r"bust(ed|s)": "bust",
    r"(initial|twocard)(total)?|first2": "first_two",
}
_BLACKJACK_FACTS_NOT_SUPPORTED = {
    "player": {r"final.*|cards?|bust(ed|s)?|wins?|won|loses|result|hand|doubled?|split": _FINAL_HAND},
    "dealer": {
        r"suit(ed)?|samesuit|flush": "for a hand of one suit, write same_suit(dealer)",
        r"colou?r(ed)?|samecolou?r": "for a hand of one colour, write same_color(dealer)",
        r"up(card)?": "the up card is named up, as in up.rank",
        r"hole(card)?": "the hole card is named hole, as in hole.rank",
    },
}
_FUNCTIONS_FOR = {
    r"(is)?(suited|flush)": "same_suit",
    r"(is)?pair|trips|threeofakind": "same_rank",
    r"colou?red": "same_color",
    r"run|sequence": "straight",
}


def key_meant(typed: str) -> tuple[str, str] | None:
    """Returns our key for the same thing, and a remark on it that may be empty."""
    return next((meant for pattern, meant in _KEYS_FOR.items() if _matches(pattern, typed)), None)


def key_not_supported(typed: str) -> str | None:
    return _look_up(typed, _NEVER_SUPPORTED | _KEYS_NOT_SUPPORTED)


def hint_for_name(typed: str, known: Collection[str], game: GameName) -> str:
    return _hint(typed, known, _NAMES_FOR, _NAMES_NOT_SUPPORTED[game])


def hint_for_fact(owner: str, typed: str, known: Collection[str], game: GameName) -> str:
    not_supported = _BLACKJACK_FACTS_NOT_SUPPORTED.get(owner, {}) if game == "blackjack" else {}
    return _hint(typed, known, _FACTS_FOR, not_supported)


def hint_for_function(typed: str, known: Collection[str]) -> str:
    return _hint(typed, known, _FUNCTIONS_FOR, {})


def _hint(
    typed: str, known: Collection[str], synonyms: Mapping[str, str], not_supported: Mapping[str, str]
) -> str:
    if reason := _look_up(typed, {**_NEVER_SUPPORTED, **not_supported}):
        return reason
    meant = _look_up(typed, synonyms)
    return suggestion(meant if meant and meant in known else typed, known)


def _look_up(typed: str, table: Mapping[str, str]) -> str | None:
    return next((entry for pattern, entry in table.items() if _matches(pattern, typed)), None)


def _matches(pattern: str, typed: str) -> bool:
    return re.fullmatch(pattern, re.sub(r"[\s_-]", "", typed.lower())) is not None
