"""A file's pay tables and deck counts. Each pair of them is read as if it had a file of its own."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import NamedTuple
from unicodedata import normalize

from betverdict.betfile.fields import MOST_DECKS
from betverdict.betfile.pays import TypedPay
from betverdict.betfile.schema import MOST_DECK_COUNTS, CountSection, GameFile, PublishedSection, ShoeSection
from betverdict.errors import InputError, suggestion
from betverdict.model.bet import STANDARD, Variant, pay_key
from betverdict.model.pays import Prize
from betverdict.model.table import Shoe

_LONGEST_ADDRESS = 40


class NamedTable(NamedTuple):
    name: str
    pays: Sequence[TypedPay]
    decks: Sequence[int | None]  # at which it gets a verdict; the first is its usual one
    is_restricted: bool  # to those
    address: str


def parse_deck_counts(typed: str) -> list[int]:
    words = re.findall(r"[^\s,;]+", typed)
    if not words or not all(
        re.fullmatch(r"[0-9]{1,3}", word) and 1 <= int(word) <= MOST_DECKS for word in words
    ):
        raise InputError(f"{typed!r} is not a list of deck counts from 1 to {MOST_DECKS}, such as 1,2,6,8")
    if len(counts := [*dict.fromkeys(map(int, words))]) > MOST_DECK_COUNTS:
        raise InputError(f"lists {len(counts)} deck counts; the most is {MOST_DECK_COUNTS}")
    return counts


class Variants:
    def __init__(self, file: GameFile) -> None:
        self.file = file
        if faults := list(self._faults_of_tables()):
            raise InputError("\n".join(faults))
        self.tables = self._tables()
        if faults := [*self._faults_of_references(), *self._faults_of_prizes()]:
            raise InputError("\n".join(faults))

    def all(self, decks: Sequence[int] = ()) -> list[tuple[NamedTable, int | None]]:
        """The standard table at the file's own decks comes first. `decks` stand in for the file's."""
        self._require_decks(decks)
        return [
            (table, count)
            for table in self.tables
            for count in dict.fromkeys(decks or table.decks)
            if count in table.decks or not table.is_restricted
        ]

    def one(self, name: str | None, decks: int | None) -> tuple[NamedTable, int | None]:
        self._require_decks([decks] if decks else [])
        table = self._named(name)
        if table is None:
            raise InputError(f"there is no pay table named {name!r}; {self._hint(name)}")
        return table, decks or table.decks[0]

    def variant(self, table: NamedTable, decks: int | None) -> Variant:
        if (table.name, decks) == (STANDARD, self.file.shoe.decks):
            return Variant()
        address = table.address + (f"-{decks}-deck{'s' * (decks > 1)}" if decks else "")
        return Variant(table.name, address, self.tables.index(table))

    def as_a_file(
        self, table: NamedTable, decks: int | None, own_shoe: Shoe, cut: int | None = None
    ) -> GameFile:
        file, outcomes = self.file, zip(self.file.outcome, table.pays, strict=True)
        counts = (
            count for count in file.count if count.pay_table is None or self._named(count.pay_table) is table
        )
        return file.model_copy(
            update={
                "shoe": file.shoe if decks == file.shoe.decks else self._shoe(decks or 0, own_shoe, cut),
                "outcome": [outcome.model_copy(update={"pays": pays}) for outcome, pays in outcomes],
                "published": list(self._published(table, decks)),
                "count": [self._count(count, table, decks) for count in counts],
            }
        )

    def _shoe(self, decks: int, own: Shoe, cut: int | None) -> ShoeSection:
        """Unless a cut is given, baccarat keeps its cards behind it, and other games their share."""
        share = Fraction(1 if self.file.game == "baccarat" else Fraction(decks, own.decks or decks))
        if own.rounds:
            rounds = max(1, floor(own.rounds * share)) if cut is None else own.rounds
            return self.file.shoe.model_copy(update={"decks": decks, "rounds": rounds})
        cut = floor(own.cards_behind_cut * share + Fraction(1, 2)) if cut is None else cut
        return self.file.shoe.model_copy(update={"decks": decks, "cards_behind_cut": cut, "dealt": None})

    def _published(self, table: NamedTable, decks: int | None) -> Iterator[PublishedSection]:
        """A table's usual verdict also checks its house edges at every other deck count."""
        for figure in self.file.published:
            its_decks = figure.decks or table.decks[0]
            is_here = its_decks == decks or (figure.house_edge is not None and decks == table.decks[0])
            if self._named(figure.pay_table) is table and is_here:
                yield figure.model_copy(update={"decks": its_decks})

    def _count(self, count: CountSection, table: NamedTable, decks: int | None) -> CountSection:
        """Its published figures hold for one verdict, and its start and running trigger for one shoe."""
        own = self._named(count.pay_table)
        assert own is not None
        changes: dict[str, object] = {}
        if (own, own.decks[0]) != (table, decks):
            changes |= {key: None for key, _ in count if key.startswith("published_")}
        if decks and (own_decks := own.decks[0]) and decks != own_decks:
            changes["start"] = count.start and Decimal(round(count.start * decks / own_decks))
            changes["running_count"] = count.running_count and "best"
        return count.model_copy(update=changes)

    def _named(self, name: str | None) -> NamedTable | None:
        return next(
            (table for table in self.tables if _folded(table.name) == _folded(name or STANDARD)), None
        )

    def _hint(self, name: str | None) -> str:
        return suggestion(name or "", [table.name for table in self.tables])

    def _require_decks(self, decks: Sequence[int]) -> None:
        if decks and not self.file.shoe.decks:
            raise InputError("shoe.cards: this shoe is a list of cards, so it has no other deck counts")

    def _tables(self) -> list[NamedTable]:
        file, own = self.file, self.file.shoe.decks
        usual = [*dict.fromkeys([own, *sorted(file.shoe.other_decks)])]
        tables = [NamedTable(STANDARD, [each.pays for each in file.outcome], usual, False, STANDARD.lower())]
        for number, each in enumerate(file.pay_table, start=1):
            address = "-".join(re.findall(r"[^\W_]+", _folded(each.name)))[:_LONGEST_ADDRESS].rstrip("-")
            while not address or any(address == table.address for table in tables):
                address = f"{address or 'table'}-{number}"
            decks = sorted(dict.fromkeys(each.decks or usual), key=lambda decks: decks != own)
            tables.append(NamedTable(each.name, each.pays, decks, bool(each.decks), address))
        return tables

    def _faults_of_tables(self) -> Iterator[str]:
        file, names = self.file, {_folded(STANDARD): "the outcomes' own pays"}
        needs_decks = "needs shoe.decks; a shoe that is a list of cards has no other deck counts"
        if file.shoe.other_decks and not file.shoe.decks:
            yield f"shoe.other_decks: {needs_decks}"
        for number, table in enumerate(file.pay_table, start=1):
            key = f"pay_table.{number}"
            if (first := names.setdefault(_folded(table.name), key)) != key:
                yield f"{key}.name: {table.name!r} is already the name of {first}; give each table its own"
            if len(table.pays) != len(file.outcome):
                yield (
                    f"{key}.pays: lists {len(table.pays)}, but the file has {len(file.outcome)} "
                    f"outcome{'s' * (len(file.outcome) > 1)}; give one pay for each, in order"
                )
            if table.decks and not file.shoe.decks:
                yield f"{key}.decks: {needs_decks}"

    def _faults_of_prizes(self) -> Iterator[str]:
        if not (jackpot := self.file.jackpot):
            return
        pays = {
            pay_key(number, line): typed
            for number, table in enumerate(self.tables)
            for line, typed in enumerate(table.pays, start=1)
        }
        for key, typed in pays.items():
            if (number := typed.bare_number) is not None:
                yield (
                    f"{key}: beside a [jackpot], {number} could be dollars or odds; "
                    f"write '${number}' for a prize, or '{number} to 1' for odds"
                )
        prizes = (typed.pay for typed in pays.values() if isinstance(typed.pay, Prize))
        if jackpot.meter and not any(prize.share_of_meter for prize in prizes):
            yield (
                "jackpot.meter: no pay table pays a share of it; write an outcome's pay as '100% of meter' "
                "or, if every prize is fixed, write meter = 0"
            )

    def _faults_of_references(self) -> Iterator[str]:
        parts: dict[str, Sequence[PublishedSection | CountSection]] = {
            "published": self.file.published,
            "count": self.file.count,
        }
        for part, sections in parts.items():
            for number, section in enumerate(sections, start=1):
                key, name = f"{part}.{number}", section.pay_table
                if (table := self._named(name)) is None:
                    yield f"{key}.pay_table: there is no pay table named {name!r}; {self._hint(name)}"
                elif (
                    isinstance(section, PublishedSection)
                    and section.house_edge is None
                    and section.decks not in (None, *table.decks)
                ):
                    yield (
                        f"{key}.decks: only a house edge can be checked for another shoe, "
                        "unless that shoe has a verdict of its own"
                    )


def _folded(name: str) -> str:
    """Addresses must differ on a disk that ignores case."""
    return normalize("NFC", " ".join(name.split())).casefold()
