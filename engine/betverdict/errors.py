"""Faults that are told in words, with no traceback."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class InputError(ValueError):
    """This is a fault in a bet file, a setting or an argument. The message has one fault a line."""


class SelfCheckError(RuntimeError):
    """The engine's own figures disagree, so none of them is to be trusted."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Puts `place`, a file or a key, in front of each fault raised inside."""
    try:
        yield
    except (InputError, SelfCheckError) as error:
        raise type(error)("\n".join(f"{place}: {line}" for line in str(error).splitlines())) from None


def in_words(error: Exception) -> str:
    """The system's own errors lose their number, and name their file first."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def or_fault(work: Callable[[Item], Result]) -> Callable[[Item], Result | InputError]:
    def attempt(item: Item) -> Result | InputError:
        try:
            return work(item)
        except InputError as error:
            return error

    return attempt


def all_or_faults(attempts: Iterable[Result | InputError]) -> list[Result]:
    """Gathers the faults, so that one run reports every faulty file."""
    done = list(attempts)
    if faults := [str(each) for each in done if isinstance(each, InputError)]:
        raise InputError("\n".join(faults))
    return [each for each in done if not isinstance(each, InputError)]


def suggestion(typed: str, known: Iterable[str]) -> str:
    """Returns the near miss or, failing that, all the choices."""
    choices = list(known)
    near = near_miss(typed, choices)
    return f"did you mean {near!r}?" if near else f"choose from {', '.join(choices)}"


def near_miss(typed: str, known: Iterable[str]) -> str | None:
    """Returns the one name of which `typed` is a misspelling.

    Likeness is not enough: early_surrender is like late_surrender, and card8 like card6. So the two must have
    the same words and numbers, but for a slip of the fingers in a word.

    >>> near_miss("dekcs", ["decks", "dealt"]), near_miss("early_surrender", ["late_surrender"])
    ('decks', None)
    """
    words = _words(typed)
    words_of = {name: _words(name) for name in known}
    respelled = [name for name, its in words_of.items() if _are_the_same_words(words, its)]
    near = respelled or [name for name, its in words_of.items() if _are_slips(words, its)]
    return near[0] if len(near) == 1 else None


def _words(name: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", name.lower())


def _numbers(words: list[str]) -> list[str]:
    return [word for word in words if word.isdigit()]


def _are_the_same_words(typed: list[str], known: list[str]) -> bool:
    return _numbers(typed) == _numbers(known) and (
        "".join(typed) == "".join(known) or sorted(typed) == sorted(known)
    )


def _are_slips(typed: list[str], known: list[str]) -> bool:
    if _numbers(typed) != _numbers(known):
        return False
    if len(typed) == len(known):
        return all(map(_is_a_slip, typed, known))
    # Words may be run together, but a short word that is added or left out is no slip: table-b is not table.
    has_short_word = any(len(word) < 3 and not word.isdigit() for word in (*typed, *known))
    return not has_short_word and _is_within("".join(typed), "".join(known), edits=1)


def _is_a_slip(typed: str, known: str) -> bool:
    longer = max(len(typed), len(known))
    if longer < 3:
        return typed == known
    if typed[0] != known[0]:  # another first letter usually makes another word: bank and rank
        return known in (typed[1::-1] + typed[2:], known[0] + typed)
    return _is_within(typed, known, edits=2 if longer >= 8 else 1)


def _is_within(one: str, other: str, edits: int) -> bool:
    """An edit adds, drops or changes a letter, or swaps two neighbours."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if not (edits and one and other):
        return max(len(one), len(other)) <= edits
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[1::-1] == other[:2]:
        rests.append((one[2:], other[2:]))
    return any(_is_within(*rest, edits - 1) for rest in rests)
