"""The files that are published as they are: style sheets, scripts, pictures and all that is static."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from betverdict.betfile.site_file import SiteFile, Tool
from betverdict.errors import InputError
from betverdict.site import theme
from betverdict.site.addresses import ASSET_FOLDERS

_ONLY_FOR: dict[Tool, tuple[str, ...]] = {
    "table": ("css/felt.css", "css/table.css", "js/core/blackjack/", "js/views/table/", "js/worker.js"),
    "calculator": ("css/calculator.css", "js/core/draws/", "js/views/calculator/"),
}


class Look(NamedTuple):
    """This is what every page's head and header link to, by address."""

    folder: str = ""  # of the assets
    custom_css: str | None = None
    logo: str | None = None
    favicon: str | None = None
    preview: str | None = None


def assets_of(site_src: Mapping[str, Path], settings: SiteFile) -> tuple[dict[str, bytes], Look]:
    """One hash names the folder of them all, so that scripts and style sheets find each other unchanged."""
    unused = tuple(name for tool, names in _ONLY_FOR.items() if tool not in settings.tools for name in names)
    assets = {
        name: path.read_bytes()
        for name, path in site_src.items()
        if name.startswith(ASSET_FOLDERS) and not name.startswith(unused)
    }
    static = {
        name.removeprefix("static/"): path.read_bytes()
        for name, path in site_src.items()
        if name.startswith("static/")
    }
    accent = settings.accent or theme.USUAL_ACCENT
    assets["favicon.svg"] = theme.favicon(accent)
    if settings.base_url:
        assets["preview.png"] = theme.preview_image(accent)
    logo = settings.logo and _logo(settings.logo, site_src)
    if logo:
        assets[f"logo{logo.suffix}"] = logo.read_bytes()
    folder = f"assets/{sha256(repr(assets).encode()).hexdigest()[:10]}/"
    files = static | {folder + name: content for name, content in assets.items()}

    def first(*addresses: str) -> str | None:
        return next((each for each in addresses if each in files), None)

    logo_address = f"{folder}logo{logo.suffix}" if logo else ""
    return files, Look(
        folder,
        custom_css=first(f"{folder}css/custom.css"),
        logo=first(logo_address),
        favicon=first("favicon.svg", "favicon.ico", "favicon.png", logo_address, f"{folder}favicon.svg"),
        preview=first("preview.png", "preview.jpg", f"{folder}preview.png"),
    )


def _logo(name: str, site_src: Mapping[str, Path]) -> Path:
    inside = name.removeprefix("./").removeprefix("site_src/").lstrip("/")
    if path := site_src.get(f"static/{inside}") or site_src.get(inside):
        return path
    raise InputError(
        f"{site_src['site.toml']}: logo: there is no file {name!r} in site_src or site_src/static"
    )
