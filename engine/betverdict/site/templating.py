"""Jinja and Markdown, set up so that users' text stays text."""

import posixpath
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import jinja2
from jinja2.bccache import Bucket
from markdown import Markdown
from markupsafe import Markup

from betverdict.errors import InputError
from betverdict.model import blackjack, cards, effort, findings
from betverdict.runtime.cache import Cache
from betverdict.runtime.sources import source_hash
from betverdict.site import charts, example, tool_data
from betverdict.site.sources import Sources
from betverdict.text import card_text, count_text, figures, formula, sentences
from betverdict.verdict import checks, labels, money

_ADDRESS = re.compile(r' (?:href|src)="([^"<>]*)"(?=[^<>]*>)')
ASSET_FOLDERS = ("css/", "js/")
_FILTERS = (
    *(figures.counted, figures.decimal_or_fraction, figures.dollars, figures.estimate, figures.fixed),
    *(figures.fraction, figures.money, figures.odds, figures.percent, figures.plain, figures.share),
    *(figures.roughly, figures.signed, figures.span, sentences.listed),
)


class Prose(NamedTuple):
    html: Markup
    title: str
    sections: dict[str, str]  # the anchor of each second-level heading


def relative_link(address: str, target: str) -> str:
    """The one way that pages link to each other. It is relative, so the site works at any address."""
    return quote(posixpath.relpath(f"/{target}", posixpath.dirname(f"/{address}")))


@jinja2.pass_context
def link(context: jinja2.runtime.Context, target: str) -> str:
    return relative_link(
        context["address"], context["asset_folder"] * target.startswith(ASSET_FOLDERS) + target
    )


class _CompiledTemplates(jinja2.BytecodeCache):
    def __init__(self, cache: Cache) -> None:
        self.cache, self.versions = cache, (source_hash(__name__), version("jinja2"), sys.version)

    def load_bytecode(self, bucket: Bucket) -> None:
        if text := self.cache.get("templates", (bucket.key, self.versions)):
            bucket.bytecode_from_string(bytes.fromhex(text))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.cache.put("templates", (bucket.key, self.versions), bucket.bytecode_to_string().hex())


def environment(sources: Sources, cache: Cache) -> jinja2.Environment:
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader([root / "templates" for root in sources.roots], encoding="utf-8-sig"),
        autoescape=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(cache),
        undefined=jinja2.StrictUndefined,
        lstrip_blocks=True,
    )
    jinja.filters.update({function.__name__: function for function in _FILTERS})
    jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    jinja.globals.update(tool_data=tool_data)
    jinja.tests["short"] = figures.is_short
    jinja.globals.update(link=link, sentences=sentences, card_text=card_text, charts=charts, figures=figures)
    jinja.globals.update(
        write_formula=formula.write_formula, toys=example, winnings=money.winnings, count_text=count_text
    )
    for module in (blackjack, cards, checks, findings, effort, money, labels):
        jinja.globals.update({name: value for name, value in vars(module).items() if name.isupper()})
    return jinja


def read_source(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path}: is not UTF-8 text; save it with the encoding UTF-8") from None


def _unless_a_script(attribute: re.Match[str]) -> str:
    scheme = re.match(r"([^/?#]*):", unescape(attribute[1]))
    return attribute[0] if not scheme or scheme[1].lower() in ("http", "https", "mailto", "tel") else ""


def markdown(text: str) -> Prose:
    """HTML in the text is shown, not obeyed, and a link cannot run a script."""
    converter = Markdown(extensions=["tables", "toc", "fenced_code"])
    converter.preprocessors.deregister("html_block")
    converter.inlinePatterns.deregister("html")
    html = Markup(_ADDRESS.sub(_unless_a_script, converter.convert(text)))
    top = converter.toc_tokens
    headings = [*top, *(child for heading in top for child in heading["children"])]
    title = next((unescape(each["name"]) for each in top if each["level"] == 1), "")
    return Prose(html, title, {unescape(each["name"]): each["id"] for each in headings if each["level"] == 2})


@contextmanager
def template_faults(source: object) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        raise InputError(f"{source}, or a template that it uses, is not UTF-8 text") from None
    except (jinja2.TemplateError, ArithmeticError, TypeError) as error:
        frames = [
            frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.endswith(".py")
        ]
        place = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else source
        raise InputError(
            f"{str(place).replace('<template>', str(source)).replace('<unknown>', str(source))}: {error}"
        ) from None
