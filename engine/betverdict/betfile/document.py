"""TOML documents: reading one, changing a key from the command line, and wording pydantic's faults."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from betverdict.errors import InputError, suggestion

LARGEST_FILE_BYTES = 256 * 1024

Document = dict[str, Any]
Schema = TypeVar("Schema", bound=BaseModel)

_EXPECTED = {
    "int_type": "must be a whole number, with no quotes",
    "bool_type": "must be true or false, with no quotes",
    "string_type": "must be text, in quotes",
    "string_too_short": "is empty",
    "missing": "is missing",
}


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


def _line_at_fault(text: str, message: str) -> str:
    """Quoted with repr, which shows invisible characters such as a no-break space."""
    place = re.search(r"at line (\d+)", message)
    line = text.split("\n")[int(place[1]) - 1][:120] if place else ""
    hint = '; use straight quotes (")' if "“" in line or "”" in line else ""
    return f": {line!r}{hint}" if line else ""


def apply_override(document: Document, override: str) -> None:
    """Apply `shoe.decks=2` or `outcome.1.pays=30 to 1`. Repeated tables are numbered from 1."""
    key, equals, text = (part.strip() for part in override.partition("="))
    if not equals or not key:
        raise InputError("write KEY=VALUE, such as shoe.decks=2")
    try:
        value = parse_toml(f"value = {text}")["value"]
    except InputError:
        value = text
    *parents, last = key.replace("[", ".").replace("]", "").split(".")
    table: Any = document
    for part in parents:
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
    if parents == ["shoe"] and last in ("decks", "cards"):
        table.pop("cards" if last == "decks" else "decks", None)
    table[last] = value


def validate(schema: type[Schema], document: Document, context: object = None) -> Schema:
    try:
        return schema.model_validate(document, context=context)
    except ValidationError as error:
        faults = (
            ": ".join(filter(None, (_key(each["loc"]), _cause(schema, each)))) for each in error.errors()
        )
        raise InputError("\n".join(faults)) from None


def _key(location: Sequence[int | str]) -> str:
    return ".".join(str(part + 1) if isinstance(part, int) else repr(part)[1:-1] for part in location)


def _cause(schema: type[BaseModel], fault: ErrorDetails) -> str:
    name = fault["loc"][-1] if fault["loc"] else ""
    match fault["type"]:
        case "value_error":
            return str(fault["ctx"]["error"])
        case "extra_forbidden":
            return f"unknown key; {_where_it_belongs(schema, fault['loc'])}"
        case "literal_error":
            choices = fault["ctx"]["expected"].split("'")[1::2]
            return f"{fault['input']!r} is not known; {suggestion(str(fault['input']), choices)}"
        case "list_type" if isinstance(fault["input"], dict):
            return f"write [[{name}]], with double brackets"
        case "list_type":
            return "must be a list"
        case "model_type":
            return "must be a table of keys" + (f", under [{name}]" if isinstance(name, str) else "")
    return _EXPECTED.get(fault["type"]) or fault["msg"].replace("Input should", "must")


def _where_it_belongs(schema: type[BaseModel], location: Sequence[int | str]) -> str:
    *parents, key = (part for part in location if isinstance(part, str))
    sections = {
        name: section
        for name, field in schema.model_fields.items()
        for section in _sections(field.annotation)
    }
    if parents and key in schema.model_fields:
        return "it belongs at the top of the file, above the first table"
    for name, section in sections.items():
        if key in section.model_fields:
            return f"it belongs under {name}"
    known = (sections[parents[0]] if parents else schema).model_fields
    return suggestion(key, known) if known else "this table takes no keys in this game"


def _sections(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _sections(argument)
