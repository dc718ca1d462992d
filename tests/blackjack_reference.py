"""Blackjack by brute force: deals every card in its real order, the hole card too. Values are 1 to 10."""

from functools import cache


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


class BruteForce:
    """`strategy(hand, up)` gives the set of plays that a hand prefers to standing."""

    def __init__(self, rules, strategy):
        self.rules, self.strategy = rules, strategy
        self.dealer, self.finish = cache(self.dealer), cache(self.finish)

    def dealer(self, hand, left, done):
        score = total(hand)
        if score < 17 or (self.rules.hit_soft_17 and score == 17 != sum(hand)):
            return sum(
                chance * self.dealer(plus(hand, card), rest, done) for card, chance, rest in draws(left)
            )
        if score == 21 and len(hand) == 2:
            return -sum(stake for _, stake in done)
        return sum(
            stake * (-1 if mine > 21 or mine < score <= 21 else int(mine != score)) for mine, stake in done
        )

    def finish(self, up, hole, left, hand, waiting, done, pair):
        """Plays `hand`, then the `waiting` hands of a split of `pair`, then the dealer's."""
        if hand is None:
            if not waiting:
                return self.dealer(plus((up,), hole), left, done)
            return sum(
                chance * self.start_split_hand(up, hole, rest, card, waiting - 1, done, pair)
                for card, chance, rest in draws(left)
            )
        hits = total(hand) < 21 and "hit" in self.strategy(hand, up)
        return self.play("hit" if hits else "stand", up, hole, left, hand, waiting, done, pair)

    def start_split_hand(self, up, hole, left, card, waiting, done, pair):
        rules, hand = self.rules, plus((pair,), card)
        if card == pair and len(done) + waiting + 1 < rules.max_hands and (pair != 1 or rules.resplit_aces):
            return self.finish(up, hole, left, None, waiting + 2, done, pair)
        if pair == 1:
            return self.play("stand", up, hole, left, hand, waiting, done, pair)
        if rules.double_after_split and "double" in self.strategy(hand, up):
            return self.play("double", up, hole, left, hand, waiting, done, pair)
        return self.finish(up, hole, left, hand, waiting, done, pair)

    def play(self, action, up, hole, left, hand, waiting=0, done=(), pair=None):
        if action == "surrender":
            return -1 if total((up, hole)) == 21 else -0.5
        if action == "split":
            return self.finish(up, hole, left, None, 2, (), hand[0])
        if action == "stand":
            return self.finish(up, hole, left, None, waiting, plus(done, (total(hand), 1)), pair)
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
        """After the peek, if there is one. None if the hand is never played."""
        left = tuple(count - [*hand, up].count(index + 1) for index, count in enumerate(shoe))
        holes = [each for each in draws(left) if not (self.rules.peek and total((up, each[0])) == 21)]
        if min(left) < 0 or not holes:
            return None
        ev = sum(chance * self.play(action, up, hole, rest, hand) for hole, chance, rest in holes)
        return ev / sum(chance for _, chance, _ in holes)
