"""Takes HTML comments out of Markdown, since they are an author's notes to self. Code keeps them."""

import re

from markdown import Markdown
from markdown.extensions import Extension
from markdown.inlinepatterns import SimpleTextInlineProcessor
from markdown.preprocessors import Preprocessor

_CODE_SPAN = r"(?<![`\\])(?P<ticks>`++)(?:(?!\n\n).)+?(?<!`)(?P=ticks)(?!`)"
# A line that is indented may be code, which only the block parser can tell.
_INDENTED_ONE_LINER = r"^ {4}(?![^\n]*<!--(?![^\n]*-->))[^\n]*"
# One that starts a line and is never closed runs to the end, as it does on GitHub.
_COMMENT = r"^ {0,3}<!--(?:(?!-->).)*(?:-->[ ]*\n|\Z)|(?<!\\)<!--.*?-->"
_KEPT_OR_COMMENT = re.compile(
    rf"(?P<kept>{_CODE_SPAN}|{_INDENTED_ONE_LINER})|{_COMMENT}", re.DOTALL | re.MULTILINE
)


def without_comments(text: str) -> str:
    return _KEPT_OR_COMMENT.sub(lambda found: found["kept"] or "", text)


class _BeforeBlocks(Preprocessor):
    """A comment may span paragraphs."""

    def run(self, lines: list[str]) -> list[str]:
        return without_comments("\n".join(lines)).split("\n")


class WithoutComments(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        md.preprocessors.register(_BeforeBlocks(md), "comments", 20)  # after fenced code is set aside
        md.inlinePatterns.register(
            SimpleTextInlineProcessor(r"<!--.*?-->()"), "comments", 185
        )  # and code spans
