"""A slow, obvious dealer, and a player who follows a plan's printed words and its printed chart."""

import math
import re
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
    def __init__(self, bet, chart, card, stack):
        """`card` has the printed steps, the bet for each span of counts, and the rows of indices."""
        steps, self.ramp, indices = card
        for_an_ace = re.search(r"add ([\d.]+) to the running count for each unseen ace", steps)
        self.for_an_ace = Fraction(for_an_ace[1] if for_an_ace else 0)
        self.shoe, self.rules, self.counting = bet.table.shoe, bet.table.rules, bet.plans[0].plan.counting
        self.chart = {(row.kind, row.number): row.cells for row in chart.rows}
        self.indices, self.stack, self.seen = indices, list(stack), []
        del self.stack[: self.shoe.burn]

    def draw(self):
        self.seen.append(self.stack.pop(0))
        return blackjack_value(self.seen[-1])

    def unrounded(self, for_a_bet=False):
        card, tags = self.counting.card, tags_by_card(self.counting.card.tags)
        count = Fraction(str(card.start)) + sum(Fraction(str(tags[each])) for each in self.seen)
        unseen = self.shoe.size - len(self.seen)
        aces = self.shoe.values[0] - sum(blackjack_value(each) == 1 for each in self.seen)
        count += for_a_bet * self.for_an_ace * (aces - Fraction(unseen, 13))
        if step := STEPS.get(self.counting.depth):
            unseen = max(step, step * math.floor(Fraction(unseen, step) + Fraction(1, 2)))
        return count if card.kind == "running-count" else count * 52 / unseen

    def count(self, for_a_bet=False):
        return ROUNDINGS[self.counting.rounding](self.unrounded(for_a_bet))

    def bet_at(self, count):
        """The words of the card."""
        for span, bet in self.ramp.items():
            ends = [int(each) for each in re.findall(r"[-+]?\d+", span.replace("−", "-"))]
            if span == "any" or {"≤": count <= ends[0], "≥": count >= ends[0]}.get(
                span[0], ends[0] <= count <= ends[-1]
            ):
                return bet
        raise AssertionError(count)

    def is_met(self, row):
        sign, count = row.when.split()
        own = self.unrounded() if "." in count else self.count()
        return (own - Fraction(count.replace("−", "-"))) * (1 if sign == "≥" else -1) >= 0

    def wish(self, hand, up, may_split, is_ours):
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
            for row in self.indices * is_ours:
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

    def play_hand(self, hand, up, waiting, hands_so_far, is_ours):
        """Its final total and stake, or None if it was split."""
        rules, was_split = self.rules, hands_so_far > 1
        split_aces = was_split and hand[0] == 1
        may_split = hands_so_far < rules.max_hands and (rules.resplit_aces or not split_aces)
        while total(hand) < 21:
            _, play, plain = self.wish(hand, up, may_split, is_ours)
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

    def play_seat(self, cards, up, dealers_natural, surrenders_early, is_ours):
        """What it has won so far, and its hands that are left for the dealer."""
        rules = self.rules
        if total(cards) == 21:
            return 0 if dealers_natural else float(rules.blackjack_pays), []
        if surrenders_early:
            return -0.5, []
        if dealers_natural and rules.peek:
            return -1, []
        may_surrender = rules.late_surrender or self.is_early(up)
        if may_surrender and surrenders_early is None and self.wish(cards, up, True, is_ours)[0]:
            return -1 if dealers_natural and not self.is_early(up) else -0.5, []
        waiting = []
        hands = list(filter(None, [self.play_hand(cards, up, waiting, 1, is_ours)]))
        while waiting:
            in_play = len(hands) + len(waiting)
            hands += filter(
                None, [self.play_hand([waiting.pop(), self.draw()], up, waiting, in_play, is_ours)]
            )
        return 0, hands

    def is_early(self, up):
        return self.rules.early_surrender == "any" or (self.rules.early_surrender == "ten" and up != 1)

    def round(self, spots):
        """What one unit on each spot won."""
        rules, seats = self.rules, range(spots + self.rules.seats - 1)
        firsts, up, seconds = [self.draw() for _ in seats], self.draw(), [self.draw() for _ in seats]
        hole_card = self.stack.pop(0)
        dealer, dealt = [up, blackjack_value(hole_card)], [*map(list, zip(firsts, seconds, strict=True))]
        natural = total(dealer) == 21
        insured = up == 1 and any(row.play == "insure" and self.is_met(row) for row in self.indices)
        is_asked = self.is_early(up) and rules.peek and up in (1, 10)  # before the dealer peeks
        early = [self.wish(dealt[seat], up, True, seat < spots)[0] if is_asked else None for seat in seats]
        played = [self.play_seat(dealt[seat], up, natural, early[seat], seat < spots) for seat in seats]
        self.seen.append(hole_card)
        while any(each <= 21 for _, hands in played for each, _ in hands) and (
            total(dealer) < 17 or (rules.hit_soft_17 and total(dealer) == 17 != sum(dealer))
        ):
            dealer.append(self.draw())
        won = spots * (1 if natural else -0.5) * insured
        for settled, hands in played[:spots]:
            won += settled
            for own, stake in hands:
                beaten = own > 21 or natural or own < total(dealer) <= 21
                won += stake * (-1 if beaten else own != total(dealer))
        return won

    def rounds(self):
        """Each round's count, spots, dollars on each and result for one unit. A move has no spots."""
        for _ in range(self.shoe.rounds or self.shoe.size):
            if len(self.stack) <= self.shoe.cards_behind_cut:
                return
            bet = self.bet_at(count := self.count(for_a_bet=True))
            if bet == "leave":
                yield count, 0, 0, 0
                return
            spots, dollars = re.fullmatch(r"(?:(\d) × )?\$([\d.]+)|sit out", bet).groups()
            yield count, int(spots or 1), float(dollars or 0), self.round(int(spots or 1))
