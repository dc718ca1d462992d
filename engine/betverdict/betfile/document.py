"""TOML documents: reading one, changing a key from the command line, and checking it against a schema."""

import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from betverdict.betfile.faults import in_words
from betverdict.errors import InputError

LARGEST_FILE_BYTES = 256 * 1024

Document = dict[str, Any]
Schema = TypeVar("Schema", bound=BaseModel)

# Setting one of these on the command line takes the others out of its table.
_REPLACES: dict[tuple[str, ...], tuple[str, ...]] = {
    ("shoe", "decks"): ("cards",),
    ("shoe", "cards"): ("decks", "other_decks", "without"),
    ("shoe", "dealt"): ("cards_behind_cut", "rounds"),
    ("shoe", "cards_behind_cut"): ("dealt", "rounds"),
    ("shoe", "rounds"): ("cards_behind_cut", "dealt", "extra_round"),
    ("plan", "ramp"): ("spread", "ruin", "spots"),
    ("plan", "ruin"): ("ramp",),
    ("plan", "spread"): ("ramp",),
}
# TOML would drop the sign of +4, which means something in these.
_KEYS_OF_PAYS = ("pays", "blackjack_pays")
_KEYS_THAT_KEEP_A_PLUS = (*_KEYS_OF_PAYS, "true_count", "running_count")

_STRING = "|".join((r'"""(?:\\.|[^\\])*?"{3,5}', r"'''.*?'{3,5}", r'"(?:\\.|[^"\\])*"', r"'[^']*'"))
_PLUS_HUNDREDS = re.compile(r"(?<=[\s=,\[])\+[1-9]\d{2,}(?![\w.])")
_STRING_OR_PLUS_HUNDREDS = re.compile(rf"({_STRING})|{_PLUS_HUNDREDS.pattern}", re.DOTALL)
_STRING_OR_COMMENT = re.compile(
    rf"({_STRING})|^[ \t]*+#[^\n]*\n?|(?<![ \t])[ \t]*+#[^\n]*", re.DOTALL | re.MULTILINE
)


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_FILE_BYTES:
            raise InputError(f"is larger than the limit of {LARGEST_FILE_BYTES // 1024} kB")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("is not UTF-8 text; save it with the encoding UTF-8") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


def parse_toml(text: str) -> Document:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except ValueError as error:
        raise InputError(f"is not valid TOML: {error}{_line_at_fault(text, str(error))}") from None
    except (RecursionError, ArithmeticError):
        raise InputError("is not valid TOML: it is nested too deeply, or a number is too large") from None


def parse_bet_toml(text: str) -> Document:
    """TOML drops the sign of `pays = +150`, which makes it a moneyline. So such pays are kept as text."""
    document = parse_toml(text)
    if _PLUS_HUNDREDS.search(text):
        signed = parse_toml(
            _STRING_OR_PLUS_HUNDREDS.sub(lambda found: found[1] or f'"{found[0]}"', without_comments(text))
        )
        _take_pays(signed, document)
    return document


def _take_pays(source: object, target: object) -> None:
    """The two have one shape."""
    if isinstance(source, list) and isinstance(target, list):
        for pair in zip(source, target, strict=True):
            _take_pays(*pair)
    elif isinstance(source, dict) and isinstance(target, dict):
        for key in target:
            if key in _KEYS_OF_PAYS:
                target[key] = source[key]
            else:
                _take_pays(source[key], target[key])


def without_comments(text: str) -> str:
    """An author's comments are private, and the file is published. The text is valid TOML."""
    kept = _STRING_OR_COMMENT.sub(lambda found: found[1] or "", text.replace("\r\n", "\n"))
    return kept.lstrip("\n")


def _line_at_fault(text: str, message: str) -> str:
    """The line is quoted with repr, which shows invisible characters such as a no-break space."""
    place = re.search(r"at line (\d+)", message)
    line = text.split("\n")[int(place[1]) - 1][:120] if place else ""
    hint = '; use straight quotes (")' if "“" in line or "”" in line else ""
    return f": {line!r}{hint}" if line else ""


def apply_override(document: Document, override: str) -> None:
    """Applies `shoe.decks=2` or `outcome.1.pays=30 to 1`. Repeated tables are numbered from 1."""
    key, equals, text = (part.strip() for part in override.partition("="))
    if not equals or not key:
        raise InputError("write KEY=VALUE, such as shoe.decks=2")
    *parents, last = key.replace("[", ".").replace("]", "").split(".")
    try:
        name = "pays" if last in _KEYS_OF_PAYS else "value"
        value = parse_bet_toml(f"{name} = {text}")[name]
    except InputError:
        value = text
    table: Any = document
    for part, following in zip(parents, [*parents[1:], last], strict=False):
        if table is document and part not in document and following.isdigit():
            raise InputError(
                f"the file has no [[{part}]] to change; give a whole one, as in {part}=[{{ ... }}]"
            )
        if isinstance(table, dict):
            table = table.setdefault(part, {})
        elif isinstance(table, list) and part in map(str, range(1, len(table) + 1)):
            table = table[int(part) - 1]
        else:
            raise InputError(
                f"the file has no {part!r} there; number a repeated table from 1, as in outcome.1.pays"
            )
    if not isinstance(table, dict):
        raise InputError("name one key of one table, as in shoe.decks or outcome.1.pays")
    for replaced in _REPLACES.get((*parents[:1], last), ()):
        table.pop(replaced, None)
    table[last] = text if last in _KEYS_THAT_KEEP_A_PLUS and text.startswith("+") else value


def validate(schema: type[Schema], document: Document, context: object = None) -> Schema:
    try:
        return schema.model_validate(document, context=context)
    except ValidationError as error:
        raise InputError("\n".join(in_words(schema, error.errors()))) from None
