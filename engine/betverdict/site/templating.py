"""Jinja, set up to escape users' text and to note each template that a page reads."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from textwrap import shorten
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from jinja2.environment import TemplateModule

from betverdict.errors import InputError
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import starter_folder
from betverdict.runtime.sources import source_hash
from betverdict.site import template_helpers, template_names
from betverdict.site.addresses import ASSET_FOLDERS, relative_link
from betverdict.site.page_cache import Inputs
from betverdict.site.receipt import rendering_versions
from betverdict.site.sources import PACKAGED

_LONGEST_CAUSE = 200
_LONGEST_OF_PYTHONS = 100  # which may quote a value of any length


@jinja2.pass_context
def link(context: jinja2.runtime.Context, target: str) -> str:
    return relative_link(
        context["address"], context["asset_folder"] * target.startswith(ASSET_FOLDERS) + target
    )


class _CompiledTemplates(jinja2.BytecodeCache):
    def __init__(self, cache: Cache) -> None:
        self.cache, self.versions = cache, (source_hash(__name__), rendering_versions())

    def load_bytecode(self, bucket: Bucket) -> None:
        if text := self.cache.get("templates", (bucket.key, self.versions)):
            bucket.bytecode_from_string(bytes.fromhex(text))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.cache.put("templates", (bucket.key, self.versions), bucket.bytecode_to_string().hex())


def environment(inputs: Inputs, cache: Cache) -> jinja2.Environment:
    class Template(jinja2.Template):
        def make_module(self, *arguments: Any, **options: Any) -> TemplateModule:
            with inputs.for_all_later_pages():  # Jinja may run an imported template only once
                return super().make_module(*arguments, **options)

    class Environment(jinja2.Environment):
        template_class = Template

        def join_path(self, template: str, parent: str) -> str:
            """Jinja calls this for every extends, include and import, even of a template that is loaded."""
            if jinja2.is_undefined(template):  # a list of choices may hold one
                return template
            # A template that names itself means the one that it stands in for.
            name = PACKAGED + template if template == parent else template
            inputs.note("templates", name)
            return name

    def load(name: str) -> tuple[str, str, None] | None:
        found = inputs.file("templates", name)
        return found and (found[1], str(found[0]), None)

    jinja = Environment(
        loader=jinja2.FunctionLoader(load),
        autoescape=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(cache),
        undefined=jinja2.StrictUndefined,
        lstrip_blocks=True,
    )
    jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    jinja.filters.update(template_names.FILTERS | template_helpers.FILTERS)
    jinja.tests.update(template_helpers.TESTS)
    jinja.globals.update(
        template_names.HELPERS | template_helpers.HELPERS | template_helpers.CONSTANTS, link=link
    )
    return jinja


@contextmanager
def template_faults(source: object) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a template can call anything with anything
        if isinstance(error, InputError | OSError) and not isinstance(error, jinja2.TemplateNotFound):
            raise
        frames = [each for each in traceback.extract_tb(error.__traceback__) if not _is_python(each.filename)]
        own = [each for each in frames if not Path(each.filename).is_relative_to(starter_folder())]
        place = (
            f"{frame.filename}, line {frame.lineno}"
            if (frame := next(reversed(own or frames), None))
            else str(source)
        )
        place = place.replace("<template>", str(source)).replace("<unknown>", str(source))
        raise InputError(f"{place}: {_cause(error)}") from None


def _is_python(filename: str) -> bool:
    return filename.endswith(".py") or filename.startswith(("<frozen", "<string>"))


def _cause(error: Exception) -> str:
    if isinstance(error, jinja2.TemplateNotFound):
        return f"there is no template named {error.name!r}"
    if isinstance(error, RecursionError):
        return "it includes, extends or calls itself without end"
    if isinstance(error, jinja2.TemplateSyntaxError):
        as_text = "To show {{, {% or {# as text, put it between {% raw %} and {% endraw %}"
        return f"{shorten(str(error.message), _LONGEST_CAUSE).removesuffix('.')}. {as_text}"
    if isinstance(error, jinja2.TemplateError):
        return shorten(str(error), _LONGEST_CAUSE)
    return f"a value here is of the wrong kind ({shorten(str(error), _LONGEST_OF_PYTHONS)})"
