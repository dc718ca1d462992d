"""Blackjack by brute force: deals every card in its real order, the hole card too. Values are 1 to 10."""

from functools import cache

CHARLIE = -1  # in place of a total


def total(hand):
    return sum(hand) + 10 if 1 in hand and sum(hand) <= 11 else sum(hand)


def draws(left):
    """Each card that can come next: its value, its chance, and what is then left."""
    assert sum(left), "the shoe ran out"
    for index, count in enumerate(left):
        if count:
            yield index + 1, count / sum(left), (*left[:index], count - 1, *left[index + 1 :])


def plus(hand, card):
    return tuple(sorted((*hand, card)))


def final(hand, rules):
    return CHARLIE if len(hand) == rules.charlie and total(hand) <= 21 else total(hand)


def is_over(hand, rules):
    return sum(hand) >= 21 or len(hand) == rules.charlie


def is_early(up, rules):
    return rules.early_surrender == "any" or (rules.early_surrender == "ten" and up != 1)


def dealer_hits(hand, rules):
    return total(hand) < 17 or (rules.hit_soft_17 and total(hand) == 17 != sum(hand))


def winnings(done, dealer):
    """Of hands that are given as (final total, stake)."""
    score = total(dealer)
    if score == 21 and len(dealer) == 2:
        return -sum(stake for _, stake in done)
    return sum(
        stake * (1 if mine == CHARLIE else -1 if mine > 21 or mine < score <= 21 else int(mine != score))
        for mine, stake in done
    )


class BruteForce:
    """`strategy(hand, up)` gives the set of plays that a hand prefers to standing."""

    def __init__(self, rules, strategy):
        self.rules, self.strategy = rules, strategy
        self.dealer, self.finish = cache(self.dealer), cache(self.finish)

    def dealer(self, hand, left, done):
        if dealer_hits(hand, self.rules):
            return sum(
                chance * self.dealer(plus(hand, card), rest, done) for card, chance, rest in draws(left)
            )
        return winnings(done, hand)

    def finish(self, up, hole, left, hand, waiting, done, pair):
        """Plays `hand`, then the `waiting` hands of a split of `pair`, then the dealer's."""
        if hand is None:
            if not waiting:
                return self.dealer(plus((up,), hole), left, done)
            return sum(
                chance * self.start_split_hand(up, hole, rest, card, waiting - 1, done, pair)
                for card, chance, rest in draws(left)
            )
        hits = not is_over(hand, self.rules) and "hit" in self.strategy(hand, up)
        return self.play("hit" if hits else "stand", up, hole, left, hand, waiting, done, pair)

    def start_split_hand(self, up, hole, left, card, waiting, done, pair):
        rules, hand = self.rules, plus((pair,), card)
        if card == pair and len(done) + waiting + 1 < rules.max_hands and (pair != 1 or rules.resplit_aces):
            return self.finish(up, hole, left, None, waiting + 2, done, pair)
        if pair == 1 and not rules.hit_split_aces:
            return self.play("stand", up, hole, left, hand, waiting, done, pair)
        if rules.double_after_split and "double" in self.strategy(hand, up):
            return self.play("double", up, hole, left, hand, waiting, done, pair)
        return self.finish(up, hole, left, hand, waiting, done, pair)

    def play(self, action, up, hole, left, hand, waiting=0, done=(), pair=None):
        if action == "surrender":
            return -1 if total((up, hole)) == 21 and not is_early(up, self.rules) else -0.5
        if action == "split":
            return self.finish(up, hole, left, None, 2, (), hand[0])
        if action == "stand":
            return self.finish(up, hole, left, None, waiting, plus(done, (final(hand, self.rules), 1)), pair)
        ev = 0
        for card, chance, rest in draws(left):
            longer = plus(hand, card)
            after = (
                (longer, waiting, done)
                if action == "hit"
                else (None, waiting, plus(done, (total(longer), 2)))
            )
            ev += chance * self.finish(up, hole, rest, *after, pair)
        return ev

    def ev(self, action, hand, up, shoe):
        """After the peek, if that comes before the choice. None if the hand is never played."""
        left = tuple(count - [*hand, up].count(index + 1) for index, count in enumerate(shoe))
        peeked = self.rules.peek and not (len(hand) == 2 and is_early(up, self.rules))
        holes = [each for each in draws(left) if not (peeked and total((up, each[0])) == 21)]
        if min(left) < 0 or not holes:
            return None
        ev = 0
        for hole, chance, rest in holes:
            ends_at_once = self.rules.peek and total((up, hole)) == 21 and action != "surrender"
            ev += chance * (-1 if ends_at_once else self.play(action, up, hole, rest, hand))
        return ev / sum(chance for _, chance, _ in holes)


def deal_round(cards, rules, strategy):
    """Plays a round from an iterator of values, and gives what the first seat wins."""
    firsts, up = [next(cards) for _ in range(rules.seats)], next(cards)
    seats = [(first, next(cards)) for first in firsts]
    dealer = (up, next(cards))
    played = [play_seat(cards, hand, dealer, rules, strategy) for hand in seats]
    is_live = any(mine != CHARLIE and mine <= 21 for _, done in played for mine, _ in done)
    while is_live and dealer_hits(dealer, rules):
        dealer += (next(cards),)
    settled, done = played[0]
    return settled + winnings(done, dealer)


def play_seat(cards, hand, dealer, rules, strategy):
    """What is won without the dealer's draw, and the hands that wait for it."""
    up, dealer_natural = dealer[0], total(dealer) == 21
    if total(hand) == 21:
        return 0 if dealer_natural else rules.blackjack_pays, []
    if "surrender" in strategy(hand, up) and is_early(up, rules):
        return -0.5, []
    if dealer_natural and rules.peek:
        return -1, []
    if "surrender" in strategy(hand, up) and rules.late_surrender:
        return -1 if dealer_natural else -0.5, []
    waiting, done = [hand], []
    while waiting:
        hand, stake = waiting.pop(), 1
        was_split = len(hand) == 1
        hand += (next(cards),) if was_split else ()
        split_ace, plays = was_split and hand[0] == 1, strategy(hand, up)
        has_room = len(done) + len(waiting) + 1 < rules.max_hands
        if "split" in plays and has_room and (rules.resplit_aces or not split_ace):
            waiting += [hand[:1], hand[1:]]
            continue
        if rules.hit_split_aces or not split_ace:
            if "double" in plays and (rules.double_after_split or not was_split):
                hand, stake = (*hand, next(cards)), 2
            while stake == 1 and not is_over(hand, rules) and "hit" in strategy(hand, up):
                hand += (next(cards),)
        done.append((final(hand, rules), stake))
    return 0, done
