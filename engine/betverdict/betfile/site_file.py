"""site.toml, format 1."""

from typing import Annotated, Literal, get_args
from urllib.parse import quote, urlsplit

from pydantic import AfterValidator, Field, PlainValidator

from betverdict.betfile.fields import Name, Prose, WebAddress
from betverdict.betfile.section import Section
from betverdict.betfile.values import parse_precision
from betverdict.errors import InputError
from betverdict.model.findings import DEFAULT_PRECISION, FEWEST_SHOES, MOST_SHOES, Request

Tool = Literal["table", "calculator", "strategy", "your-plan"]
TOOLS: tuple[Tool, ...] = get_args(Tool)


def _as_a_colour(text: str) -> str:
    from PIL.ImageColor import getrgb  # here, since few sites have one

    try:
        return "#{:02x}{:02x}{:02x}".format(*(min(255, part) for part in getrgb(text)))
    except ValueError:
        raise InputError(f'{text!r} is not a colour; write one as "#8a1c3b" or "teal"') from None


def _as_a_folder(url: str) -> str:
    if urlsplit(url).query or urlsplit(url).fragment:
        raise InputError("is the address of the site's top folder, so it has no ? or #")
    return quote(url, safe="%/:@[]").removesuffix("/index.html").rstrip("/") + "/"


class SiteFile(Section):
    format: Literal[1] = 1
    title: Name = "betverdict"
    description: Prose = ""
    author: Prose = ""
    logo: Name | None = None
    accent: Annotated[Name, AfterValidator(_as_a_colour)] | None = None
    nav: Annotated[list[Name], Field(max_length=64)] | None = None
    tools: list[Tool] = Field(default_factory=lambda: list(TOOLS))
    base_url: Annotated[WebAddress, AfterValidator(_as_a_folder)] | None = None
    precision: Annotated[float, PlainValidator(parse_precision)] = DEFAULT_PRECISION
    shoes: Annotated[int, Field(ge=FEWEST_SHOES, le=MOST_SHOES)] | None = None
    seed: Annotated[int, Field(ge=0)] = 0

    def request(self, shoes: int | None = None, precision: float | None = None) -> Request:
        """The command line comes before the file, and in each a number of shoes before a precision."""
        if shoes := shoes or (None if precision else self.shoes):
            return Request(seed=self.seed, shoes=shoes)
        return Request(seed=self.seed, precision=precision or self.precision)
