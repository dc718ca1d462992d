"""Slow, obvious versions of the games and the condition language. They share no code with the engine."""

import ast
import operator
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise
from types import SimpleNamespace

SUITS = ["clubs", "diamonds", "hearts", "spades"]


class OutOfCardsError(Exception):
    pass


def card(number, game):
    rank, suit = number // 4 + 1, SUITS[number % 4]
    return SimpleNamespace(
        number=number,
        rank=rank,
        high=14 if rank == 1 else rank,
        value=min(rank, 10) % 10 if game == "baccarat" else min(rank, 10),
        suit=suit,
        color="red" if suit in ("diamonds", "hearts") else "black",
    )


def dealer_of(numbers, game):
    cards = iter(numbers)

    def take():
        number = next(cards, None)
        if number is None:
            raise OutOfCardsError
        return card(number, game)

    return take


def best_total(*cards):
    hard = sum(min(each.rank, 10) for each in cards)
    return hard + 10 if hard <= 11 and any(each.rank == 1 for each in cards) else hard


def banker_draws(total, third):
    if third is None:
        return total <= 5
    return total <= 2 or third in {
        3: (0, 1, 2, 3, 4, 5, 6, 7, 9),
        4: range(2, 8),
        5: range(4, 8),
        6: (6, 7),
    }.get(total, ())


def baccarat_round(take):
    def total(hand):
        return sum(each.value for each in hand) % 10

    player, banker = [], []
    for hand in (player, banker, player, banker):
        hand.append(take())
    if max(total(player), total(banker)) < 8:
        if total(player) <= 5:
            player.append(take())
        if banker_draws(total(banker), player[2].value if len(player) == 3 else None):
            banker.append(take())
    names = {}
    for name, hand in (("player", player), ("banker", banker)):
        names[name] = SimpleNamespace(
            total=total(hand), cards=len(hand), natural=total(hand[:2]) >= 8, first_two=total(hand[:2])
        )
        names |= {f"{name}{number}": each for number, each in zip((1, 2, 3), [*hand, None], strict=False)}
    return names


def blackjack_round(take, hit_soft_17=False, deals_player3=False):
    player1, up, player2, hole = take(), take(), take(), take()
    player3 = take() if deals_player3 else None
    hand = [up, hole]
    while best_total(*hand) < 17 or (hit_soft_17 and best_total(*hand) == 17 != sum(c.value for c in hand)):
        hand.append(take())
    total, start = best_total(*hand), best_total(player1, player2)
    return {
        "player1": player1,
        "player2": player2,
        "player3": player3,
        **dict(zip(("up", "hole", "dealer3", "dealer4"), [*hand, None, None], strict=False)),
        "player": SimpleNamespace(
            total=start, blackjack=start == 21, soft=start != player1.value + player2.value
        ),
        "dealer": SimpleNamespace(
            hand=hand, total=total, cards=len(hand), bust=total > 21, blackjack=total == 21 and len(hand) == 2
        ),
    }


def draw_round(take, cards=3):
    return {f"card{number}": take() for number in range(1, cards + 1)}


def straight(*cards):
    orders = (sorted(each.rank for each in cards), sorted(each.high for each in cards))
    return any(all(b - a == 1 for a, b in pairwise(order)) for order in orders)


def held(cards):
    """A hand stands for all its cards."""
    return getattr(cards[0], "hand", cards)


def pairs(*cards):
    return sum(one.rank == other.rank for one, other in combinations(cards, 2))


TESTS = {
    "same_rank": lambda *cards: len({each.rank for each in cards}) == 1,
    "same_suit": lambda *cards: len({each.suit for each in held(cards)}) == 1,
    "same_color": lambda *cards: len({each.color for each in held(cards)}) == 1,
    "straight": straight,
}
NUMBERS = {
    "total": best_total,
    "blackjack_total": best_total,
    "pairs": pairs,
    "abs": abs,
    "min": min,
    "max": max,
}
CONSTANTS = {"A": 1, "T": 10, "J": 11, "Q": 12, "K": 13} | {name: name for name in [*SUITS, "red", "black"]}
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Mod: operator.mod,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda a, b: a in b,
    ast.NotIn: lambda a, b: a not in b,
}


def value_of(node, names):
    """None stands for anything worked out from a card that was not drawn."""

    def apply(function, nodes, if_missing):
        values = [value_of(each, names) for each in nodes]
        return if_missing if None in values else function(*values)

    match node:
        case ast.Constant():
            return node.value
        case ast.Name():
            return names[node.id] if node.id in names else CONSTANTS[node.id]
        case ast.Attribute():
            return apply(operator.attrgetter(node.attr), [node.value], None)
        case ast.Tuple():
            return apply(lambda *values: values, node.elts, None)
        case ast.BoolOp():
            return (all if isinstance(node.op, ast.And) else any)(
                value_of(each, names) for each in node.values
            )
        case ast.UnaryOp():
            return apply(
                operator.not_ if isinstance(node.op, ast.Not) else operator.neg, [node.operand], None
            )
        case ast.BinOp():
            return apply(OPERATORS[type(node.op)], [node.left, node.right], None)
        case ast.Compare():
            links = zip(node.ops, pairwise([node.left, *node.comparators]), strict=True)
            return all(apply(OPERATORS[type(op)], sides, False) for op, sides in links)
        case ast.Call() if node.func.id in TESTS:
            return apply(TESTS[node.func.id], node.args, False)
    return apply(NUMBERS[node.func.id], node.args, None)


def every_round(play, shoe, game, dealt=(), chance=Fraction(1)):
    """Each way that a round can go from `shoe`, a list of card numbers, with its chance."""
    try:
        yield play(dealer_of(dealt, game)), chance
    except OutOfCardsError:
        left = Counter(shoe) - Counter(dealt)
        if not left:
            raise
        for number, count in left.items():
            yield from every_round(play, shoe, game, (*dealt, number), chance * Fraction(count, left.total()))


def paid_outcome(trees, names):
    return next((index for index, tree in enumerate(trees) if value_of(tree, names)), None)


def parsed(conditions):
    return [ast.parse(condition, mode="eval").body for condition in conditions]


def probabilities(conditions, rounds):
    trees, chances = parsed(conditions), Counter()
    for names, chance in rounds:
        chances[paid_outcome(trees, names)] += chance
    return tuple(chances[index] for index in range(len(conditions)))
