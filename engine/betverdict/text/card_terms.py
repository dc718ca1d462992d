"""The table that a card holds for: its shoe, cut, rules and pays. At any other, its triggers are wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.model.bet import Bet, BetFile, Combination, Wager
from betverdict.model.cards import DECK, RANKS, card_name, cards_of_rank
from betverdict.model.conditions import CardFact, HandFact, facts_in
from betverdict.model.table import DrawRules, Shoe, Table
from betverdict.text import figures, rule_text
from betverdict.text.limits_text import cut_by_cap, limits_in_words, limits_of_member, written_pays
from betverdict.text.sentences import shoe_in_short, shoe_in_words

_DEALT_BEFORE_ANY_PLAY = {
    *("player1", "player2", "up", "hole"),
    *(HandFact("player", fact) for fact in ("total", "soft", "blackjack")),
    HandFact("dealer", "blackjack"),
}


class Term(NamedTuple):
    heading: str
    words: str
    pays: Sequence[tuple[str, str]] = ()  # each outcome's name and pay, which go before the words


def terms(file: BetFile, bets: Sequence[Bet | Wager] = (), by_plan: bool = False) -> list[Term]:
    """`bets` are those on the card, where it has only some of a combination's."""
    table, bets = file.table, bets or file.bets
    limits = limits_in_words(file)
    found = [Term("Shoe", f"{_shoe(table.shoe)}.{_burns(table)}"), Term("Cut", _cut(table.shoe))]
    if isinstance(table.rules, BlackjackRules) and any(map(_depends_on_play, bets)):
        advice = "" if by_plan else f" {rule_text.how_to_play(table.rules)}"
        found.append(Term("Rules", rule_text.in_full(table.rules) + advice))
    for bet in bets:
        whose = f"{bet.name}: " if len(bets) > 1 else ""
        found.append(pays_of(bet)._replace(heading=f"{bet.name} pays" if whose else "Pays"))
        if isinstance(file, Combination) and isinstance(bet, Bet) and (own := limits_of_member(file, bet)):
            limits.append(whose + " ".join(own))
    return [*found, Term("Limits", " ".join(limits))] if limits else found


def as_text(term: Term) -> str:
    pays = " · ".join(f"{name}: {pay}" for name, pay in term.pays)
    return f"{term.heading}: {pays and pays + '. '}{term.words}"


def _shoe(shoe: Shoe) -> str:
    if shoe.decks:
        return f"{shoe_in_short(shoe)}, {shoe.size} cards"
    held = (
        {card_name(card): shoe.cards[card] for card in DECK}
        if shoe.suited
        else {
            name: sum(shoe.cards[card] for card in cards_of_rank(rank)) for rank, name in enumerate(RANKS, 1)
        }
    )
    groups = (
        f"{number} of {'each of ' * (len(names) > 1)}{', '.join(names)}"
        for number in sorted(set(held.values()) - {0}, reverse=True)
        if (names := [name for name in held if held[name] == number])
    )
    return f"{figures.counted(shoe.size, 'card')}: {'; '.join(groups)}"


def _burns(table: Table) -> str:
    if table.shoe.burn == "baccarat":
        return " The card shown at the burn is seen, and the rest of the burn is not."
    each_round = table.rules.burn_per_round if isinstance(table.rules, DrawRules) else 0
    burns = {"after the shuffle": table.shoe.burn, "before each round": each_round}
    when = figures.listed(
        [f"{figures.counted(cards, 'card')} {time}" for time, cards in burns.items() if cards]
    )
    return when and f" The dealer burns {when}; burned cards are not seen."


def _cut(shoe: Shoe) -> str:
    if shoe.rounds:
        return f"None: the shoe is shuffled after {figures.counted(shoe.rounds, 'round')}."
    if not shoe.cards_behind_cut:
        return "None: the shoe is dealt to the end."
    dealt = figures.percent(shoe.share_dealt, 0)
    extra = ", and then one more round" if shoe.extra_round else ""
    return f"{dealt} dealt, with {figures.counted(shoe.cards_behind_cut, 'card')} behind the cut{extra}."


def _depends_on_play(bet: Bet | Wager) -> bool:
    return isinstance(bet, Wager) or any(
        (fact.card if isinstance(fact, CardFact) else fact) not in _DEALT_BEFORE_ANY_PLAY
        for fact in facts_in(*bet.pay_table.all_it_reads)
    )


def pays_of(bet: Bet | Wager) -> Term:
    if isinstance(bet, Wager):
        war = "1 to 1 when your first card outranks the up card. Aces are low, and a tie loses."
        bonus = " or a bonus" * (
            isinstance(bet.table.rules, BlackjackRules) and bool(bet.table.rules.bonuses)
        )
        return Term(
            "Pays", war if bet.kind == "war" else f"1 to 1 on a hand that wins, except a natural{bonus}."
        )
    pays = [
        (each.name, ", ".join(filter(None, [written_pays(each.written), cut_by_cap(bet, each)])))
        for each in bet.outcomes
    ]
    first = "The first that matches is paid, and anything" if len(pays) > 1 else "Anything"
    return Term("Pays", f"{first} else loses.", pays)


def what_a_chart_assumes(file: BetFile) -> str:
    """Returns the shoe, and the pays or the rules, for an image that is seen apart from its page."""
    rules, words = file.table.rules, [shoe_in_words(file.table)]
    for bet in file.bets:
        if isinstance(bet, Bet):
            words.append(
                f"{bet.name} pays {figures.listed([figures.odds(pays) for pays in bet.pay_table.pays])}."
            )
        elif isinstance(rules, BlackjackRules):
            words.append(rule_text.in_full(rules))
    return " ".join(words)
