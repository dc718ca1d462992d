"""Blackjack by brute force. It reads the rules and not their tables, and deals every card in its real order.

A card is a value from 1 to 10 and a suit. `strategy(hand, shown)` lists the plays that a hand would like to
make, and the hand makes the first that the rules allow.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

from betverdict.blackjack.model.bonus import ANY_ONE_SUIT

NATURAL = "natural"
TIMES = {"double": 2, "triple": 3, "quadruple": 4}
ENDINGS = (NATURAL, *range(17, 27))


def values_of(cards):
    return [value for value, _ in cards]


def total(cards):
    values = values_of(cards)
    return sum(values) + 10 if 1 in values and sum(values) <= 11 else sum(values)


def plus(cards, card):
    return tuple(sorted((*cards, card)))


class Hand(NamedTuple):
    undoubled: tuple  # the cards that it held before any double
    split_from: tuple | None = None  # its first card
    is_first: bool = True  # it carries the first bet
    wins: int = 1
    loses: int = 1
    doubles: tuple = ()  # each play, and the card that it took
    given_up: str | None = None

    @property
    def cards(self):
        return (*self.undoubled, *(card for _, card in self.doubles))

    @property
    def is_natural(self):
        return len(self.cards) == 2 and total(self.cards) == 21 and not self.split_from


class Rules:
    def __init__(self, rules):
        self.rules = rules

    def total(self, hand):
        if self.rules.double_ace_as_one and hand.doubles:
            return total([(sum(values_of(hand.cards[:-1])), 0), hand.cards[-1]])
        return total(hand.cards)

    def shown(self, dealer):
        return tuple(sorted(dealer[:2])) if self.rules.dealer_exposed else dealer[:1]

    def dealer_hits(self, cards):
        is_soft_17 = total(cards) == 17 != sum(values_of(cards))
        return total(cards) < 17 or (self.rules.hit_soft_17 and is_soft_17)

    def is_early(self, shown):
        early = self.rules.early_surrender
        return early == "any" or (early == "ten" and values_of(shown) != [1])

    def has_won(self, hand):
        is_a_charlie = self.total(hand) <= 21 and len(hand.cards) == self.rules.charlie
        return is_a_charlie or (self.rules.twenty_one_wins and self.total(hand) == 21)

    def raises(self, hand):
        rules, score, hard = self.rules, self.total(hand), sum(values_of(hand.cards))
        on_its_total = not rules.double_on or any(
            (low <= score <= high and is_soft == (score != hard))
            or (rules.double_ace_as_one and low <= hard <= high and not is_soft)
            for low, high, is_soft in rules.double_on
        )
        return {
            play
            for play, times in TIMES.items()
            if times <= rules.double_up_to and on_its_total and score < 21
        }

    def allowed(self, hand, shown, hands=1):
        rules, values, plays = self.rules, values_of(hand.cards), {"stand"}
        if hand.is_natural or self.has_won(hand) or self.total(hand) > 21 or hand.given_up:
            return plays
        if hand.doubles:
            return (
                plays
                | ({"rescue"} if rules.rescue else plays)
                | (self.raises(hand) if len(hand.doubles) < rules.doubles else plays)
            )
        is_split_ace = hand.split_from and hand.split_from[0] == 1
        if rules.hit_split_aces or not is_split_ace:
            plays.add("hit")
            if (len(values) == 2 or rules.double_any_cards) and (
                rules.double_after_split or not hand.split_from
            ):
                plays |= self.raises(hand)
        if values == values[:1] * 2 and hands < rules.max_hands and (rules.resplit_aces or not is_split_ace):
            plays.add("split")
        if len(values) == 2 and not hand.split_from and (rules.late_surrender or self.is_early(shown)):
            plays.add("surrender")
        return plays

    def drawn(self, hand, play, card):
        if play == "hit":
            return hand._replace(undoubled=plus(hand.undoubled, card))
        is_free = self.rules.free_bet and len(hand.cards) == 2 and total(hand.cards) in (9, 10, 11)
        wins = TIMES[play] * hand.wins
        return hand._replace(
            wins=wins, loses=hand.loses + wins - hand.wins - is_free, doubles=(*hand.doubles, (play, card))
        )

    def given_up(self, hand, shown):
        return hand._replace(
            given_up="rescued" if hand.doubles else "early" if self.is_early(shown) else "late"
        )

    def halves(self, hand):
        own = hand.split_from or hand.cards[0]
        other = hand.cards[hand.cards[0] == own]
        is_free = self.rules.free_bet and own[0] != 10
        return Hand((own,), own, hand.is_first, loses=hand.loses), Hand(
            (other,), other, False, loses=1 - is_free
        )

    def paid(self, hand):
        """Returns what a hand wins, if it does."""
        cards, suits = len(hand.cards), {suit for _, suit in hand.cards}
        bonuses = [
            bonus.pays
            for bonus in self.rules.bonuses
            if not hand.doubles
            and (bonus.after_split or not hand.split_from)
            and bonus.total in (None, self.total(hand))
            and (not bonus.cards or (cards >= bonus.cards if bonus.or_more else cards == bonus.cards))
            and (not bonus.ranks or list(bonus.ranks) == sorted(values_of(hand.cards)))
            and (bonus.ranks != (1, 10) or hand.is_natural)
            and (bonus.suit is None or (len(suits) == 1 and bonus.suit in (ANY_ONE_SUIT, *suits)))
        ]
        return float(hand.wins * max(bonuses, default=self.rules.blackjack_pays if hand.is_natural else 1))

    def won(self, hand, ending):
        rules, score = self.rules, self.total(hand)
        if hand.is_natural:
            return 0 if ending == NATURAL and rules.blackjack_tie == "push" else self.paid(hand)
        if score == 21 and rules.twenty_one_wins:
            return self.paid(hand)
        if ending == NATURAL:
            lost = hand.loses / 2 if hand.given_up in ("early", "rescued") else hand.loses
            if rules.no_peek_loses == "original":
                return -min(lost, 1) * hand.is_first
            is_live = score <= 21 and hand.given_up != "rescued"
            return -min(lost, 1) if rules.no_peek_loses == "original and busted" and is_live else -lost
        if hand.given_up or score > 21:
            return -hand.loses / (2 if hand.given_up else 1)
        if self.has_won(hand):
            return self.paid(hand)
        if (ending == 22 and rules.push_22) or (ending == score and rules.ties == "push"):
            return 0
        return self.paid(hand) if ending > 21 or score > ending else -hand.loses


def ending_of(dealer):
    return NATURAL if len(dealer) == 2 and total(dealer) == 21 else total(dealer)


def draws(left):
    """Yields each card that can come next, its chance, and what is then left.

    `left` pairs cards with counts.
    """
    size = sum(count for _, count in left)
    assert size, "the shoe ran out"
    for index, (card, count) in enumerate(left):
        if count:
            yield card, count / size, (*left[:index], (card, count - 1), *left[index + 1 :])


class BruteForce(Rules):
    """`waiting` holds the hands that are still to be played, and `hands` is how many there are in all."""

    def __init__(self, rules, strategy):
        super().__init__(rules)
        self.strategy = cache(strategy)
        self.endings, self.finish, self.allowed = cache(self.endings), cache(self.finish), cache(self.allowed)

    def endings(self, dealer, left):
        if not self.dealer_hits(dealer):
            return Counter({ending_of(dealer): 1})
        chances = Counter()
        for card, chance, rest in draws(left):
            chances.update(
                {each: chance * later for each, later in self.endings(plus(dealer, card), rest).items()}
            )
        return chances

    def finish(self, dealer, left, waiting, hands):
        """Plays the waiting hands, and then the dealer's. Returns their EV and the chance of each ending."""
        if not waiting:
            return 0, self.endings(tuple(sorted(dealer)), left)
        hand, shown = waiting[0], self.shown(dealer)
        if len(hand.cards) == 1:
            return self.play("hit", dealer, left, waiting, hands)
        allowed = self.allowed(hand, shown, hands)
        wishes = ["split"] * (hands > 1) + self.strategy(hand, shown)  # a pair that was split is split again
        return self.play(next(each for each in wishes if each in allowed), dealer, left, waiting, hands)

    def play(self, play, dealer, left, waiting, hands):
        hand, *later = waiting
        if play == "split":
            own, other = self.halves(hand)
            return self.finish(dealer, left, (own, *later, other), hands + 1)
        if play in ("stand", "surrender", "rescue"):
            hand = hand if play == "stand" else self.given_up(hand, self.shown(dealer))
            ev, endings = self.finish(dealer, left, tuple(later), hands)
            return ev + sum(chance * self.won(hand, each) for each, chance in endings.items()), endings
        ev, endings = 0, Counter()
        for card, chance, rest in draws(left):
            its_ev, its_endings = self.finish(dealer, rest, (self.drawn(hand, play, card), *later), hands)
            ev += chance * its_ev
            endings.update({each: chance * then for each, then in its_endings.items()})
        return ev, endings

    def against(self, play, hand, dealer, left):
        """Returns the EV of a play, once the hole card is known.

        With no play, the hand follows the strategy.
        """
        shown = self.shown(dealer)
        play = play or next(each for each in self.strategy(hand, shown) if each in self.allowed(hand, shown))
        if (
            self.rules.peek
            and ending_of(dealer) == NATURAL
            and not (play == "surrender" and self.is_early(shown))
        ):
            return self.won(hand, NATURAL)
        return self.play(play, dealer, left, (hand,), 1)[0]

    def ev(self, play, hand, shown, shoe):
        """Returns it after the peek, if that comes before the choice. The dealer shows values of any suit."""
        has_peeked = self.rules.peek and not (len(hand.cards) == 2 and self.is_early([(shown[0], 0)]))
        has_peeked |= self.rules.peek and hand.is_natural
        left, ev, met = tuple((card, count - hand.cards.count(card)) for card, count in shoe), 0, 0
        for up, chance, rest in draws(left):
            for hole, then, last in draws(rest):
                dealer = (up, hole)
                if values_of(self.shown(dealer)) == sorted(shown) and not (
                    has_peeked and ending_of(dealer) == NATURAL
                ):
                    ev, met = ev + chance * then * self.against(play, hand, dealer, last), met + chance * then
        return ev / met

    def ev_of_a_round(self, left, dealt=()):
        if len(dealt) == 4:
            return self.against(None, Hand(dealt[:2]), dealt[2:], left)
        return sum(chance * self.ev_of_a_round(rest, (*dealt, card)) for card, chance, rest in draws(left))


class Dealer(Rules):
    def __init__(self, rules, strategy):
        super().__init__(rules)
        self.strategy = strategy

    def round(self, cards):
        """Plays a round from an iterator of cards, and returns what the first seat wins."""
        firsts, up = [next(cards) for _ in range(self.rules.seats)], next(cards)
        seats = [(first, next(cards)) for first in firsts]
        dealer = (up, next(cards))
        played = [self.seat(cards, Hand(dealt), dealer) for dealt in seats]
        waits = any(
            len({self.won(hand, each) for each in ENDINGS[1:]}) > 1 for seat in played for hand in seat
        )
        while waits and self.dealer_hits(dealer):
            dealer += (next(cards),)
        return sum(self.won(hand, ending_of(dealer)) for hand in played[0])

    def seat(self, cards, hand, dealer):
        waiting, done, shown = [hand], [], self.shown(dealer)
        while waiting:
            hand = waiting.pop(0)
            if len(hand.cards) == 1:
                hand = self.drawn(hand, "hit", next(cards))
            allowed = self.allowed(hand, shown, 1 + len(waiting) + len(done))
            if self.rules.peek and ending_of(dealer) == NATURAL:
                allowed &= {"stand", "surrender"} if self.is_early(shown) else {"stand"}
            play = next(each for each in self.strategy(hand, shown) if each in allowed)
            if play == "split":
                own, other = self.halves(hand)
                waiting = [own, *waiting, other]
            elif play in ("stand", "surrender", "rescue"):
                done.append(hand if play == "stand" else self.given_up(hand, shown))
            else:
                waiting.insert(0, self.drawn(hand, play, next(cards)))
        return done
