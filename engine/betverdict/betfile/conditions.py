"""The condition language. Python's parser reads the text; nothing in it is ever executed."""

import ast
import warnings
from itertools import pairwise
from math import comb
from typing import Literal, NamedTuple

from betverdict.betfile.hints import hint_for_fact, hint_for_function, hint_for_name
from betverdict.errors import InputError, near_miss, suggestion
from betverdict.model.cards import COLORS, SUITS
from betverdict.model.conditions import (
    CARD_FACTS,
    CARD_NAMES,
    DEALER_ONE_COLOR,
    DEALER_SUITED,
    HAND_FACTS,
    TRUTH,
    CardFact,
    Constant,
    Expression,
    HandFact,
    Operation,
    Operator,
    card_fact_values,
    facts_in,
)
from betverdict.model.table import GameName

LONGEST_CONDITION = 4000
DEEPEST_NESTING = 60
LARGEST_VALUE = 10**9

Kind = Literal["test", "number", "suit", "color"]

_RANK_CONSTANTS = {"A": 1, "T": 10, "J": 11, "Q": 12, "K": 13}
_SAMENESS = {"same_rank": "rank", "same_suit": "suit", "same_color": "color"}
_OF_THE_DEALER = {"same_suit": DEALER_SUITED, "same_color": DEALER_ONE_COLOR}
_FUNCTIONS = (*_SAMENESS, "straight", "total", "blackjack_total", "pairs", "abs", "min", "max")
_ARITHMETIC: dict[type[ast.AST], Operator] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Mod: "%"}
_COMPARISONS: dict[type[ast.AST], Operator] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}
_TURNED_ROUND: dict[Operator, Operator] = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_NUMBERS_OF_AN_ACE = {1, 11, 14}
_SIGNS = (
    "a condition may use and, or, not, the comparisons == != < <= > >=, in, not in, "
    "+ - * %, whole numbers, and the names of cards and hands"
)


class _Typed(NamedTuple):
    """This is an expression, with the bounds that rule out overflow and a remainder by zero."""

    expression: Expression
    kind: Kind
    low: int = 0
    high: int = 1


def parse_condition(text: str, game: GameName) -> Expression:
    if len(text) > LONGEST_CONDITION:
        raise InputError(f"is {len(text):,} characters long; the limit is {LONGEST_CONDITION:,}")
    if not text.strip():
        raise InputError("is empty")
    if "#" in text:
        raise InputError("has a '#'; put comments outside the quotes")
    one_line = " ".join(text.split())
    too_deep = InputError(f"is nested more than {DEEPEST_NESTING} deep")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(one_line, mode="eval").body
    except (SyntaxError, ValueError) as error:
        lone_equals = "=" in one_line.replace("==", "").replace("!=", "").replace("<=", "").replace(">=", "")
        hint = "compare with ==, <= or >=" if lone_equals else _SIGNS
        raise InputError(f"cannot be read ({error.args[0]}); {hint}") from None
    except (RecursionError, MemoryError):
        raise too_deep from None
    level: list[ast.AST] = [tree]
    for _ in range(DEEPEST_NESTING):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise too_deep
    return _Reader(game).test(tree)


def _quoted(node: ast.AST) -> str:
    return repr(ast.unparse(node))


def _all_of(tests: list[Expression]) -> _Typed:
    return _Typed(tests[0] if len(tests) == 1 else Operation("and", tuple(tests)), "test")


def _number(expression: Expression, *extremes: int) -> _Typed:
    if max(map(abs, extremes)) > LARGEST_VALUE:
        raise InputError(f"works with numbers past the limit of {LARGEST_VALUE:,}")
    return _Typed(expression, "number", min(extremes), max(extremes))


class _Reader:
    """It turns the whitelisted part of Python's syntax tree into an Expression."""

    def __init__(self, game: GameName) -> None:
        self.game = game
        self.cards = CARD_NAMES[game]
        self.hands = HAND_FACTS[game]

    def test(self, node: ast.expr) -> Expression:
        typed = self.read(node)
        if typed.kind != "test":
            raise InputError(
                f"{_quoted(node)} is a {typed.kind}, not a test; "
                "compare it in full, as in x == 7 or x == 8, or x in (7, 8)"
            )
        return typed.expression

    def number(self, node: ast.expr) -> _Typed:
        """A test counts as 0 or 1, so that matches can be added up."""
        typed = self.read(node)
        if typed.kind in ("suit", "color"):
            raise InputError(f"{_quoted(node)} is a {typed.kind}, not a number")
        return typed

    def read(self, node: ast.expr) -> _Typed:
        match node:
            case ast.Constant(value=bool(truth)):
                return _Typed(Constant(int(truth)), "test")
            case ast.Constant(value=int(value)):
                return _number(Constant(value), value)
            case ast.Constant(value=str(word)):
                raise InputError(f"{word!r} is in quotes; write names bare, as in card.suit == hearts")
            case ast.Name(id=name):
                return self.constant(name)
            case ast.Attribute(value=ast.Name(id=owner), attr=fact):
                return self.fact(owner, fact)
            case ast.BoolOp(op=op, values=values):
                tests = tuple(map(self.test, values))
                return _Typed(Operation("and" if isinstance(op, ast.And) else "or", tests), "test")
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return _Typed(Operation("not", (self.test(operand),)), "test")
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                return self.arithmetic("-" if isinstance(sign, ast.USub) else "+", ast.Constant(0), operand)
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                return self.arithmetic(_ARITHMETIC[type(op)], left, right)
            case ast.Compare(left=left, ops=ops, comparators=rest) if {*map(type, ops)} <= {*_COMPARISONS}:
                links = zip(ops, pairwise([left, *rest]), strict=True)
                chain = _all_of([self.comparison(_COMPARISONS[type(op)], *sides) for op, sides in links])
                # A chain repeats its middle terms, so chains inside chains would double at every level.
                if sum(1 for _ in facts_in(chain.expression)) > LONGEST_CONDITION:
                    raise InputError("has too many comparisons inside comparisons")
                return chain
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                return self.call(name, arguments)
        raise InputError(f"{_quoted(node)} is not allowed; {_SIGNS}")

    def constant(self, name: str) -> _Typed:
        if name in _RANK_CONSTANTS:
            return _number(Constant(_RANK_CONSTANTS[name]), _RANK_CONSTANTS[name])
        if name in SUITS:
            return _Typed(Constant(SUITS.index(name)), "suit")
        if name in COLORS:
            return _Typed(Constant(COLORS.index(name)), "color")
        if name in self.cards or name in self.hands:
            facts = self.hands.get(name, CARD_FACTS)
            raise InputError(f"say what to read of {name}: {', '.join(f'{name}.{fact}' for fact in facts)}")
        facts_of = {**dict.fromkeys(self.cards, CARD_FACTS), **self.hands}
        dotted = [f"{owner}.{fact}" for owner, its in facts_of.items() for fact in its]
        if near_miss(name, dotted):
            raise InputError(f"unknown name {name!r}; {suggestion(name, dotted)}")
        known = [*self.cards, *self.hands, *_RANK_CONSTANTS, *SUITS, *COLORS, "True", "False"]
        raise InputError(f"unknown name {name!r}; {hint_for_name(name, known, self.game)}")

    def fact(self, owner: str, fact: str) -> _Typed:
        if owner not in self.cards and owner not in self.hands:
            hint = hint_for_name(owner, [*self.cards, *self.hands], self.game)
            raise InputError(f"{self.game} has no card or hand {owner!r}; {hint}")
        facts = self.hands.get(owner, CARD_FACTS)
        if fact not in facts:
            raise InputError(f"{owner} has no .{fact}; {hint_for_fact(owner, fact, facts, self.game)}")
        if owner in self.hands:
            values = self.hands[owner][fact]
            return _Typed(
                HandFact(owner, fact), "test" if values is TRUTH else "number", values[0], values[-1]
            )
        if fact in ("suit", "color"):
            return _Typed(CardFact(owner, fact), "suit" if fact == "suit" else "color")
        return _number(CardFact(owner, fact), *card_fact_values(fact, self.game))

    def arithmetic(self, operator: Operator, left: ast.expr, right: ast.expr) -> _Typed:
        a, b = self.number(left), self.number(right)
        result = Operation(operator, (a.expression, b.expression))
        if operator == "%":
            if b.low <= 0 <= b.high:
                raise InputError(f"{_quoted(right)} may be zero, so it cannot follow %")
            return _number(result, 0, b.low, b.high)
        ends = [(x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
        return _number(result, *({"+": x + y, "-": x - y, "*": x * y}[operator] for x, y in ends))

    def comparison(self, operator: Operator, left: ast.expr, right: ast.expr) -> Expression:
        others = [right]
        if operator in ("in", "not in"):
            if not isinstance(right, ast.Tuple | ast.List) or not right.elts:
                raise InputError(f"'{operator}' needs values in brackets, such as (7, 8) or (7,)")
            others = right.elts
        read = self.read if operator in ("==", "!=", "in", "not in") else self.number
        first, rest = read(left), [read(other) for other in others]
        for other, typed in zip(others, rest, strict=True):
            if first.kind != typed.kind and {first.kind, typed.kind} != {"test", "number"}:
                raise InputError(
                    f"{_quoted(left)} is a {first.kind} and {_quoted(other)} is a {typed.kind}; "
                    "compare .suit with a suit, .color with red or black, and numbers with numbers"
                )
            self.refuse_impossible_rank(first, other)
            self.refuse_impossible_rank(typed, left)
        self.refuse_other_numbering(operator, left, first, rest)
        self.refuse_other_numbering(_TURNED_ROUND.get(operator, operator), others[0], rest[0], [first])
        return Operation(operator, tuple(typed.expression for typed in (first, *rest)))

    def refuse_other_numbering(
        self, operator: Operator, node: ast.expr, side: _Typed, others: list[_Typed]
    ) -> None:
        """People count a baccarat ten as 10, and an ace as 1, 11 or 14. Each fact has one number for it."""
        numbers = {each.expression.value for each in others if isinstance(each.expression, Constant)}
        fact, is_equality = side.expression, operator in ("==", "!=", "in", "not in")
        reads_values = any(isinstance(each, CardFact) and each.fact == "value" for each in facts_in(fact))
        if self.game == "baccarat" and reads_values:
            past = {number + (operator in (">", "<=")) for number in numbers} - set(range(side.high + 1))
            if (10 in past or (is_equality and max(past, default=0) > 10)) and 0 not in numbers:
                raise InputError(
                    f"{_quoted(node)} is at most {side.high}, because a ten or a face has the value 0 in "
                    "baccarat; write .value == 0 for tens and faces, or .rank == T for the ten alone"
                )
        elif isinstance(fact, CardFact) and is_equality and fact.fact in ("rank", "high", "value"):
            values = card_fact_values(fact.fact, self.game)
            if (strays := numbers & _NUMBERS_OF_AN_ACE - set(values)) and values[0] not in numbers:
                raise InputError(
                    f"{_quoted(node)} is never {min(strays)}, because an ace's {fact.fact} is {values[0]}; "
                    f"write {fact.card}.rank == A for an ace"
                )

    def refuse_impossible_rank(self, side: _Typed, other: ast.expr) -> None:
        fact = side.expression
        while isinstance(fact, Operation) and fact.operator in ("min", "max"):
            fact = fact.operands[0]
        if not (isinstance(fact, CardFact) and isinstance(other, ast.Name) and other.id in _RANK_CONSTANTS):
            return
        rank = _RANK_CONSTANTS[other.id]
        if rank not in card_fact_values(fact.fact, self.game) and not side.low <= rank <= side.high:
            actual = card_fact_values(fact.fact, self.game)[4 * rank - 1]
            raise InputError(
                f"{fact.card}.{fact.fact} is never {other.id}, which is the number {rank}; "
                f"write {fact.card}.rank == {other.id}, or compare {fact.card}.{fact.fact} with {actual}"
            )

    def call(self, name: str, arguments: list[ast.expr]) -> _Typed:
        if name not in _FUNCTIONS:
            raise InputError(f"unknown function {name!r}; {hint_for_function(name, _FUNCTIONS)}")
        if name == "abs":
            if len(arguments) != 1:
                raise InputError("abs takes one number")
            inner = self.number(arguments[0])
            nearest_zero = min(max(0, inner.low), inner.high)
            return _number(
                Operation("abs", (inner.expression,)), *map(abs, (inner.low, inner.high, nearest_zero))
            )
        match arguments:
            case [ast.Name(id=hand)] if hand in self.hands and name not in ("min", "max"):
                return self.function_of_hand(name, hand)
        if len(arguments) < 2:
            raise InputError(f"{name} takes two or more {'numbers' if name in ('min', 'max') else 'cards'}")
        if name in ("min", "max"):
            numbers = [self.number(argument) for argument in arguments]
            pick = min if name == "min" else max
            result = Operation("min" if name == "min" else "max", tuple(each.expression for each in numbers))
            return _number(result, pick(each.low for each in numbers), pick(each.high for each in numbers))
        return self.function_of_cards(name, [self.card(argument, name) for argument in arguments])

    def function_of_hand(self, name: str, hand: str) -> _Typed:
        if hand == "dealer" and name in _OF_THE_DEALER:
            return _Typed(_OF_THE_DEALER[name], "test")
        if name == "total":
            raise InputError(f"total takes two or more cards; for the hand, write {hand}.total")
        first_two = "up, hole" if hand == "dealer" else f"{hand}1, {hand}2"
        raise InputError(
            f"{name} of the {hand}'s final hand is not supported; name the cards, as in {name}({first_two})"
        )

    def card(self, node: ast.expr, function: str) -> str:
        if isinstance(node, ast.Name) and node.id in self.cards:
            return node.id
        hint = hint_for_name(ast.unparse(node), self.cards, self.game)
        raise InputError(f"{function} takes cards, and {_quoted(node)} is not one; {hint}")

    def function_of_cards(self, name: str, cards: list[str]) -> _Typed:
        if len(set(cards)) < len(cards):
            raise InputError(f"{name} names the same card twice")
        if name == "straight":
            return _Typed(Operation("straight", tuple(CardFact(card, "rank") for card in cards)), "test")
        if name == "pairs":
            ranks = tuple(CardFact(card, "rank") for card in cards)
            return _number(Operation("pairs", ranks), 0, comb(len(cards), 2))
        if name == "total" and self.game == "baccarat":
            points = " + ".join(f"{card}.value" for card in cards)
            raise InputError(
                f"total() could add the cards as baccarat does, or as blackjack does; write ({points}) % 10 "
                "or a hand's .first_two or .total for the baccarat total, "
                f"or blackjack_total({', '.join(cards)}) for the blackjack total"
            )
        if name in ("total", "blackjack_total"):
            values = tuple(CardFact(card, "blackjack_value") for card in cards)
            return _number(Operation("total", values), len(cards), max(21, 10 * len(cards)))
        # Pair by pair, so that the compiler can stop at the first card that differs.
        first, *rest = (CardFact(card, _SAMENESS[name]) for card in cards)
        return _all_of([Operation("==", (first, other)) for other in rest])
