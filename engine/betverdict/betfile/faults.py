"""Pydantic's faults, in our words."""

from collections.abc import Iterator, Sequence
from typing import get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from betverdict.betfile.hints import key_meant, key_not_supported
from betverdict.betfile.schema import BlackjackFile, CombinedFile
from betverdict.errors import near_miss, suggestion

MOST_FAULTS_TOLD = 50

_EXPECTED = {
    "int_type": "must be a whole number, with no quotes",
    "bool_type": "must be true or false, with no quotes",
    "string_type": "must be text, in quotes",
    "string_too_short": "is empty",
    "missing": "is missing",
}


def in_words(schema: type[BaseModel], faults: Sequence[ErrorDetails]) -> Iterator[str]:
    for fault in faults[:MOST_FAULTS_TOLD]:
        yield ": ".join(filter(None, (_key(fault["loc"]), _cause(schema, fault))))
    if len(faults) > MOST_FAULTS_TOLD:
        yield f"and {len(faults) - MOST_FAULTS_TOLD:,} more faults"


def _key(location: Sequence[int | str]) -> str:
    return ".".join(str(part + 1) if isinstance(part, int) else repr(part)[1:-1] for part in location)


def _cause(schema: type[BaseModel], fault: ErrorDetails) -> str:
    name = fault["loc"][-1] if fault["loc"] else ""
    match fault["type"]:
        case "value_error":
            return str(fault["ctx"]["error"])
        case "extra_forbidden":
            return f"unknown key; {_hint_for_key(schema, fault['loc'])}"
        case "literal_error":
            choices = fault["ctx"]["expected"].split("'")[1::2]
            return f"{fault['input']!r} is not known; {suggestion(str(fault['input']), choices)}"
        case "too_long":
            limit = fault["ctx"]["max_length"]
            return f"has {fault['ctx']['actual_length']:,} entries, and the limit is {limit:,}"
        case "too_short":
            return (
                "is empty" if not fault["input"] else f"needs at least {fault['ctx']['min_length']} entries"
            )
        case "string_too_long":
            return f"is longer than the limit of {fault['ctx']['max_length']:,} characters"
        case "list_type" if isinstance(fault["input"], dict):
            return f"write [[{name}]], with double brackets"
        case "list_type":
            return "must be a list"
        case "model_type" if isinstance(fault["input"], list) and isinstance(name, str):
            return f"write [{name}], with single brackets"
        case "model_type":
            return "must be a table of keys" + (f", under [{name}]" if isinstance(name, str) else "")
    return _EXPECTED.get(fault["type"]) or fault["msg"].replace("Input should", "must")


def _hint_for_key(schema: type[BaseModel], location: Sequence[int | str]) -> str:
    *parents, typed = (part for part in location if isinstance(part, str))
    here, keys_under = parents[0] if parents else "", _keys_under(schema)
    all_keys = {key for keys in keys_under.values() for key in keys}
    if typed in all_keys and (parents or typed != "plan"):
        return f"it belongs {_place_of(typed, keys_under)}"
    if typed == "plan" and not parents:
        return 'only a file with wager = "main" has plans'
    if reason := key_not_supported(typed):
        return reason
    if schema is CombinedFile and typed in _keys_under(BlackjackFile)[""] and not parents:
        return "it belongs in the file of each bet that is combined"
    meant, remark = key_meant(typed) or (near_miss(typed, keys_under[here]) or near_miss(typed, all_keys), "")
    if meant and meant in all_keys:
        elsewhere = "" if meant in keys_under[here] else f", {_place_of(meant, keys_under)}"
        return f"did you mean {meant!r}{elsewhere}? {remark}".strip()
    return (
        f"choose from {', '.join(keys_under[here])}"
        if keys_under[here]
        else "this table takes no keys in this game"
    )


def _keys_under(schema: type[BaseModel]) -> dict[str, list[str]]:
    """Returns the keys of each table. Those at the top of the file are under the empty name."""
    return {"": list(schema.model_fields)} | {
        name: list(section.model_fields)
        for name, field in schema.model_fields.items()
        for section in _sections(field.annotation)
    }


def _place_of(key: str, keys_under: dict[str, list[str]]) -> str:
    if key in keys_under[""]:
        return "at the top of the file, above the first table"
    return f"under {' or '.join(name for name, keys in keys_under.items() if key in keys)}"


def _sections(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _sections(argument)
