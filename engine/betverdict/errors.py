"""Faults that are told in words, with no traceback."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class InputError(ValueError):
    """A fault in a bet file, a setting or an argument. The message has one fault a line."""


class SelfCheckError(RuntimeError):
    """The engine's own figures disagree, so none of them is to be trusted."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place`, a file or a key, in front of each fault raised inside."""
    try:
        yield
    except (InputError, SelfCheckError) as error:
        raise type(error)("\n".join(f"{place}: {line}" for line in str(error).splitlines())) from None


def or_fault(work: Callable[[Item], Result]) -> Callable[[Item], Result | InputError]:
    def attempt(item: Item) -> Result | InputError:
        try:
            return work(item)
        except InputError as error:
            return error

    return attempt


def all_or_faults(attempts: Iterable[Result | InputError]) -> list[Result]:
    """So that one run reports every faulty file."""
    done = list(attempts)
    if faults := [str(each) for each in done if isinstance(each, InputError)]:
        raise InputError("\n".join(faults))
    return [each for each in done if not isinstance(each, InputError)]


def suggestion(typed: str, known: Iterable[str]) -> str:
    """The near miss or, failing that, all the choices."""
    by_lower_case = {name.lower(): name for name in known}
    near = get_close_matches(typed.lower(), by_lower_case, n=1)
    if near:
        return f"did you mean {by_lower_case[near[0]]!r}?"
    return f"choose from {', '.join(by_lower_case.values())}"
