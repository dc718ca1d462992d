"""Lays out Markdown that was written for GitHub in the way that Python-Markdown needs.

GitHub nests by the width of a list's marker, and lets a list, a table or a fence follow a paragraph at once.
Python-Markdown wants four spaces and a blank line. Its third-party extensions for lists take two spaces in
place of four, and so would break the lists that authors already have.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from string import punctuation

from markdown import Markdown
from markdown.extensions import Extension
from markdown.preprocessors import Preprocessor
from markdown.util import HTML_PLACEHOLDER_RE

from betverdict.site.comments import without_comments

_STEP = 4
_ITEM = re.compile(r"(?:[-*+]|(?P<number>\d{1,9})[.)]) {1,4}(?=\S)")
_RULE = re.compile(r"([-*_])(?: *\1){2,} *")
_UNDER_A_TABLES_HEAD = re.compile(r"(?=.*\|)\|? *:?-+:? *(?:\| *:?-+:? *)*\|?")
_QUOTE = re.compile("> ?")
# As in "#1" and "# C#". GitHub has no heading without a space at all, but older notes may.
_NOT_A_HEADINGS_MARK = re.compile(r"^((?=#\d)|#+ .*[^\s#\\](?=#$))#")


def _laid_out(lines: Sequence[str]) -> Iterator[str]:
    """Fenced code has been set aside by now, and a placeholder stands for it."""
    margins: list[int] = []  # where the text of each open item starts
    numbered: list[bool] = []  # whether each of those items is
    block_depth, is_a_list, follows_text = 0, False, False  # of the lines since the last blank one
    for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        text = line.lstrip(" ")
        if margins and line.startswith(
            " " * _STEP
        ):  # it could not yet be told from code, which keeps its comments
            line = line.removesuffix(text) + (text := without_comments(text).lstrip(" "))
        if not text:
            follows_text = False
            yield ""
            continue
        depth = sum(margin <= len(line) - len(text) for margin in margins)
        indent = len(line) - len(text) - [0, *margins][depth]
        item = _ITEM.match(text) if indent < _STEP and not _RULE.fullmatch(text) else None
        if item and follows_text and depth == len(margins) and int(item["number"] or 1) != 1:
            item = None  # a wrapped line may start with a year
        is_fence = bool(HTML_PLACEHOLDER_RE.fullmatch(text))
        stands_apart = any([is_fence, _UNDER_A_TABLES_HEAD.fullmatch(below.strip()), re.match("#+ ", text)])
        stands_apart |= text.startswith(">") and not above.lstrip().startswith(">")
        if item:
            stands_apart = (
                not is_a_list or depth < block_depth or numbered[depth : depth + 1] == [not item["number"]]
            )
        if follows_text and indent < _STEP and stands_apart:
            follows_text = False
            yield ""
        if not follows_text:
            block_depth, is_a_list = depth, bool(item)
        if item or not follows_text:
            del margins[depth:], numbered[depth:]
        if item:
            margins.append(len(line) - len(text) + item.end())
            numbered.append(bool(item["number"]))
            text = item[0].replace(")", ".") + text[item.end() :]
        if indent < _STEP:
            text = _NOT_A_HEADINGS_MARK.sub(r"\1\\#", text)
            text = re.sub(r"(?<!\\)\\$", "  ", text) if below.strip() else text
        yield " " * (_STEP * depth + indent * (indent >= _STEP)) + text
        follows_text = not is_fence
        yield from [""] * is_fence


def _with_quotes_laid_out(lines: Sequence[str]) -> Iterator[str]:
    for is_quoted, run in groupby(lines, lambda line: bool(_QUOTE.match(line))):
        if is_quoted:
            inner = [_QUOTE.sub("", line, count=1) for line in run]
            yield from (f"> {line}" for line in _with_quotes_laid_out(inner))
        else:
            yield from _laid_out([*run])


class _Layout(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return [*_with_quotes_laid_out(lines)]


class AsOnGitHub(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        md.ESCAPED_CHARS = [*punctuation]
        md.preprocessors.register(_Layout(md), "github", 15)  # after fenced code and comments are gone
