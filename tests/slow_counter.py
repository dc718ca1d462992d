"""A slow, obvious dealer, and a player who follows a plan's printed words and its printed chart."""

import math
from fractions import Fraction

from betverdict.model.cards import blackjack_value, value_name
from betverdict.model.tags import tags_by_card

STEPS = {"quarter deck": 13, "half deck": 26, "whole deck": 52}
ROUNDINGS = {
    "floor": math.floor,
    "truncate": math.trunc,
    "nearest": lambda each: math.floor(each + Fraction(1, 2)),
}


def total(hand):
    return sum(hand) + 10 * (1 in hand and sum(hand) <= 11)


class Table:
    def __init__(self, bet, chart, indices, stack):
        """`indices` are rows of the card: the hand and up card, the play, its counts, and what to do else."""
        self.shoe, self.rules, self.counting = bet.table.shoe, bet.table.rules, bet.plans[0].plan.counting
        self.chart = {(row.kind, row.number): row.cells for row in chart.rows}
        self.indices, self.stack, self.seen = indices, list(stack), []
        del self.stack[: self.shoe.burn]

    def draw(self):
        self.seen.append(self.stack.pop(0))
        return blackjack_value(self.seen[-1])

    @property
    def unrounded(self):
        card, tags = self.counting.card, tags_by_card(self.counting.card.tags)
        count = Fraction(str(card.start)) + sum(Fraction(str(tags[each])) for each in self.seen)
        unseen = self.shoe.size - len(self.seen)
        if step := STEPS.get(self.counting.depth):
            unseen = max(step, step * math.floor(Fraction(unseen, step) + Fraction(1, 2)))
        return count if card.kind == "running-count" else count * 52 / unseen

    @property
    def count(self):
        return ROUNDINGS[self.counting.rounding](self.unrounded)

    def is_met(self, row):
        sign, count = row.when.split()
        own = self.unrounded if "." in count else self.count
        return (own - Fraction(count.replace("−", "-"))) * (1 if sign == "≥" else -1) >= 0

    def wish(self, hand, up, may_split):
        """Whether to surrender, and what to do if not."""
        kind = "soft" if total(hand) != sum(hand) else "hard"
        lowest, highest = (13, 20) if kind == "soft" else (5, 19)
        cell = self.chart[kind, min(max(total(hand), lowest), highest)][(up - 2) % 10]
        plain = cell.otherwise or cell.action
        if total(hand) == 21 or (kind, total(hand)) in [("soft", 12), ("hard", 4)]:
            cell, plain = None, "stand" if total(hand) == 21 else "hit"
        surrenders, play = (
            bool(cell) and cell.action == "surrender",
            "double" if cell and cell.action == "double" else plain,
        )
        names = [f"{'Soft ' * (kind == 'soft')}{total(hand)}"]
        if len(hand) == 2 and hand[0] == hand[1]:
            names.append(f"{value_name(hand[0])},{value_name(hand[0])}")
        for name in names:
            if "," in name:
                of_total, pair = (surrenders, play), self.chart["pair", hand[0]][(up - 2) % 10]
                if "split" in (pair.action, pair.otherwise):
                    surrenders, play = pair.action == "surrender", "split"
            for row in self.indices:
                if row.hand == f"{name} v {value_name(up)}":
                    if row.play == "surrender":
                        surrenders = self.is_met(row)
                    else:
                        play = row.play if self.is_met(row) else row.otherwise
                        play = of_total[1] if play.startswith("as ") else play
                        fallback = row.otherwise if play == "double" else play
                        plain = fallback if fallback in ("hit", "stand") and "," not in name else plain
        if play == "split" and not may_split:
            surrenders, play = of_total
        return surrenders, play, plain

    def play_hand(self, hand, up, waiting, hands_so_far):
        """Its final total and stake, or None if it was split."""
        rules, was_split = self.rules, hands_so_far > 1
        split_aces = was_split and hand[0] == 1
        may_split = hands_so_far < rules.max_hands and (rules.resplit_aces or not split_aces)
        while total(hand) < 21:
            _, play, plain = self.wish(hand, up, may_split)
            if play == "split":
                waiting += [hand[0], hand[0]]
                return None
            if split_aces:
                break
            may_double = len(hand) == 2 and (rules.double_after_split or not was_split)
            play = plain if play == "double" and not may_double else play
            if play == "stand":
                break
            hand.append(self.draw())
            if play == "double":
                return total(hand), 2
        return total(hand), 1

    def round(self):
        """The count before it, and what one unit won."""
        rules, count = self.rules, self.count
        first, up, second, hole_card = self.draw(), self.draw(), self.draw(), self.stack.pop(0)
        dealer = [up, blackjack_value(hole_card)]
        natural, dealers_natural = total([first, second]) == 21, total(dealer) == 21
        insured = up == 1 and any(row.play == "insure" and self.is_met(row) for row in self.indices)
        won, hands = (1 if dealers_natural else -0.5) * insured, []
        is_early = rules.early_surrender == "any" or (rules.early_surrender == "ten" and up != 1)
        surrenders = (
            not natural and (rules.late_surrender or is_early) and self.wish([first, second], up, True)[0]
        )
        if natural:
            won += 0 if dealers_natural else float(rules.blackjack_pays)
        elif surrenders:
            won -= 1 if dealers_natural and not is_early else 0.5
        elif dealers_natural and rules.peek:
            won -= 1
        else:
            waiting = []
            hands = list(filter(None, [self.play_hand([first, second], up, waiting, 1)]))
            while waiting:
                in_play = len(hands) + len(waiting)
                hands += filter(None, [self.play_hand([waiting.pop(), self.draw()], up, waiting, in_play)])
        self.seen.append(hole_card)
        while any(each <= 21 for each, _ in hands) and (
            total(dealer) < 17 or (rules.hit_soft_17 and total(dealer) == 17 != sum(dealer))
        ):
            dealer.append(self.draw())
        for own, stake in hands:
            beaten = own > 21 or dealers_natural or own < total(dealer) <= 21
            won += stake * (-1 if beaten else own != total(dealer))
        return count, won

    def rounds(self):
        while len(self.stack) > self.shoe.cards_behind_cut:
            yield self.round()
