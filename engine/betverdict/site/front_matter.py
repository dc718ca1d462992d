"""The block of YAML that may open a Markdown file."""

import json
import re
from html import unescape
from typing import NamedTuple

import yaml

from betverdict.errors import InputError

_BLOCK = re.compile(r"\A---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_FIRST_KEY = re.compile(r"(?:\s*#.*\n)*\s*[\w-]+:\s")
_OUR_KEY = re.compile(r"(?im)^(?:title|description):")
# People write `title: Blackjack: a primer`, which can mean but one thing, though YAML refuses it.
_WITH_A_COLON = re.compile(r"""(?m)^([\w-]+: +)([^\s"'\[{#].*: .*)$""")


class FrontMatter(NamedTuple):
    title: str
    description: str
    rest: str  # of the file


def front_matter(text: str) -> FrontMatter:
    """Text between two rules is not taken for it."""
    block = _BLOCK.match(text)
    if not block or not _FIRST_KEY.match(block[1]):
        return FrontMatter("", "", text)
    quoted = _WITH_A_COLON.sub(lambda line: line[1] + json.dumps(line[2], ensure_ascii=False), block[1])
    try:
        values = {key.lower(): value for key, value in yaml.load(quoted, yaml.BaseLoader).items()}
    except yaml.YAMLError as error:
        if not _OUR_KEY.search(block[1]):
            return FrontMatter("", "", text)
        raise InputError(f"{_place(error)}the front matter is not YAML; put its values in quotes") from None

    def words(key: str) -> str:
        if not isinstance(value := values.get(key, ""), str):
            raise InputError(f"{key}: is a list or a table, not text; put it in quotes")
        return " ".join(unescape(value).split())  # Jinja has escaped what it put in

    return FrontMatter(words("title"), words("description"), text[block.end() :])


def _place(error: yaml.YAMLError) -> str:
    mark = isinstance(error, yaml.MarkedYAMLError) and (error.context_mark or error.problem_mark)
    return f"line {mark.line + 2}: " if mark else ""
