"""The names that a site's own pages and `base.html` may use. `rendering.py` adds those that vary by site.

`docs/own-site.md` lists them all, and later releases keep them.
"""

from collections.abc import Callable
from typing import Any

from betverdict.site import theme
from betverdict.text import figures, sentences

# Of these two modules, only build_flag and readable are promised.
HELPERS: dict[str, object] = {"sentences": sentences, "theme": theme}
FILTERS: dict[str, Callable[..., Any]] = {
    "dollars": figures.dollars,
    "estimate": figures.estimate,
    "fixed": figures.fixed,
    "money": figures.money,
    "odds": figures.odds,
    "percent": figures.percent,
    "plain": figures.plain,
}
