"""The settings that may open a Markdown file: YAML between `---` lines, or TOML between `+++` lines."""

import json
import re
from html import unescape
from textwrap import dedent
from typing import NamedTuple

from betverdict.betfile.document import parse_toml
from betverdict.errors import InputError, located

_BLOCK = re.compile(
    r"\A\s*?^(?:---[ \t]*\n(?P<yaml>.*?\n)(?:---|\.\.\.)|\+\+\+[ \t]*\n(?P<toml>.*?\n)\+\+\+)[ \t]*(?:\n|\Z)",
    re.DOTALL | re.MULTILINE,
)
# Ours, and those that other site builders' files bring along.
_KEYS = (
    *(
        "title",
        "description",
        "draft",
        "published",
        "date",
        "author",
        "authors",
        "layout",
        "template",
        "tags",
    ),
    *(
        "categories",
        "slug",
        "permalink",
        "aliases",
        "weight",
        "nav_order",
        "sidebar_position",
        "lang",
        "hide",
    ),
)
_A_KNOWN_KEY = re.compile(rf"""(?im)^["']?(?:{"|".join(_KEYS)})["']?[ \t]*:(?:\s|$)""")
_FIRST_KEY = re.compile(r"""(?:\s*#.*\n)*\s*["']?[\w-]+["']?[ \t]*:\s""")
_IS_A_DRAFT = re.compile(
    r"""(?im)^["']?(?:draft["']?\s*[:=]\s*["']?(?:true|yes|on|1)|published["']?\s*[:=]\s*["']?(?:false|no|off|0))\b"""
)
# People write `title: Blackjack: a primer`, which can mean but one thing, though YAML refuses it.
# YAML would also cut `title: The #1 side bet` short, and take `{{ figure(…) }}` for a table.
_TO_QUOTE = re.compile(r"""(?m)^([\w-]+: +)((?:[^\s"'\[{#].*: |(?:[^\s"'\[{#].* )?#\d|\{\{).*)$""")
_TEXT_OR_COMMENT = re.compile(r"""(?im)^(title|description): +(?:[^\s"'].* )?#[^\s#]""")


class FrontMatter(NamedTuple):
    title: str
    description: str
    rest: str  # of the file


def is_draft(text: str) -> bool:
    """It reads the one line, so that a draft's other faults stop no build."""
    block = _BLOCK.match(text)
    return bool(block and _IS_A_DRAFT.search(dedent(block["yaml"] or block["toml"])))


def front_matter(text: str) -> FrontMatter:
    """Text between two rules is not taken for it, even a line such as `Warning: closed after round 50`."""
    block = _BLOCK.match(text)
    if block and block["toml"]:
        with located("the front matter"):
            given = parse_toml(f"\n{block['toml']}")
    elif block and _FIRST_KEY.match(lines := dedent(block["yaml"])) and _A_KNOWN_KEY.search(lines):
        given = _from_yaml(lines)
    else:
        return FrontMatter("", "", text)
    values = {key.lower(): value for key, value in given.items()}

    def words(key: str) -> str:
        if isinstance(value := values.get(key, ""), list | dict):
            raise InputError(f"{key}: is a list or a table, not text; put it in quotes")
        return " ".join(unescape(str(value)).split())  # Jinja has escaped what it put in

    return FrontMatter(words("title"), words("description"), text[block.end() :])


def _from_yaml(block: str) -> dict[str, object]:
    import yaml  # here, as every build asks which files are drafts

    def in_quotes(line: re.Match[str]) -> str:
        return line[1] + json.dumps(re.split(r"\s#(?:\s|$)", line[2])[0], ensure_ascii=False)

    quoted = _TO_QUOTE.sub(in_quotes, block)
    if unclear := _TEXT_OR_COMMENT.search(quoted):
        number = 2 + quoted.count("\n", 0, unclear.start())
        raise InputError(
            f"line {number}: the # could be part of the {unclear[1]} or start a comment; "
            "put the text in quotes, or write a space after the #"
        )
    try:
        return dict(yaml.load(quoted, yaml.BaseLoader))
    except yaml.YAMLError as error:
        mark = isinstance(error, yaml.MarkedYAMLError) and (error.context_mark or error.problem_mark)
        place = f"line {mark.line + 2}: " if mark else ""
        raise InputError(f"{place}the front matter is not YAML; put its values in quotes") from None
