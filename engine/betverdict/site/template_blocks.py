"""Finds the blocks of a site's own templates that no page shows. Jinja passes over them in silence."""

from collections.abc import Iterator
from pathlib import Path

import jinja2
from jinja2 import nodes

from betverdict.errors import near_miss, suggestion
from betverdict.site.sources import PACKAGED, Sources, read_source


def unused_blocks(sources: Sources) -> Iterator[str]:
    for name, path in Sources(sources.roots[:1]).files("templates").items():
        if not name.endswith(".html") or not (tree := _parsed(path)):
            continue
        own = {block.name for block in tree.find_all(nodes.Block)}
        if parent := _parent(tree, name):
            known = _blocks_of(parent, sources, {name})
            called = {each.attr for each in tree.find_all(nodes.Getattr)}  # as in self.title()
            for block in _outermost(tree) if known else ():
                if block.name not in known | called:
                    hint = suggestion(block.name, sorted(known))
                    yield f"{path}, line {block.lineno}: the block {block.name!r} is never shown; {hint}"
        else:
            missing = _blocks_of(PACKAGED + name, sources, set()) - own
            for block in tree.find_all(nodes.Block):
                if near := near_miss(block.name, missing):
                    place = f"{path}, line {block.lineno}"
                    yield f"{place}: no page fills the block {block.name!r}; did you mean {near!r}?"


def _parsed(path: Path | None) -> nodes.Template | None:
    try:
        return jinja2.Environment(autoescape=True).parse(read_source(path)) if path else None
    except jinja2.TemplateSyntaxError:  # it is reported when a page uses the template
        return None


def _parent(tree: nodes.Template, name: str) -> str | None:
    """A template that names itself means the one that it stands in for."""
    extends = tree.find(nodes.Extends)
    if not (extends and isinstance(extends.template, nodes.Const)):
        return None
    return PACKAGED + name if extends.template.value == name else str(extends.template.value)


def _blocks_of(name: str, sources: Sources, seen: set[str]) -> set[str]:
    if name in seen or not (tree := _parsed(sources.find("templates", name))):
        return set()
    parent = _parent(tree, name)
    inherited = _blocks_of(parent, sources, {*seen, name}) if parent else set()
    return {block.name for block in tree.find_all(nodes.Block)} | inherited


def _outermost(node: nodes.Node) -> Iterator[nodes.Block]:
    for child in node.iter_child_nodes():
        yield from [child] if isinstance(child, nodes.Block) else _outermost(child)
