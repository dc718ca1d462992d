"""The counts that enter a replay, and which of them is recommended. All is chosen on the fitting shoes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from betverdict.counts.play import made_whole
from betverdict.counts.sample import Fitted
from betverdict.model.count_cards import CountCard, Scorecard, TagCard, is_unbalanced_true_count, level_of
from betverdict.model.effort import CAPTURE_MARGIN, effort, is_playable, name_for
from betverdict.study.fitting import Fit


@dataclass(frozen=True)
class Entrant:
    name: str  # a given count's is only its number here: names are prose, and are applied later
    origin: Literal["fitted", "given"]
    cards: tuple[CountCard | None, ...]
    fitted_units: float = 0

    @property
    def kind(self) -> str:
        kinds = {card.kind for card in self.cards if card}
        return kinds.pop() if len(kinds) == 1 else "mixed"

    @property
    def level(self) -> int | None:
        levels = [level_of(card) for card in self.cards if card]
        return None if None in levels else max(filter(None, levels))

    @property
    def level_in_whole_tags(self) -> int | None:
        """Halves, with tags up to 1.5, is as hard to keep as a count of level 3."""
        cards = [card for card in self.cards if card]
        tagged = [card for card in cards if isinstance(card, TagCard | Scorecard)]
        if len(tagged) < len(cards):
            return None
        return int(max(abs(tag) for card in tagged for tag in made_whole([*card.tags.values()])[1]))

    @property
    def is_unbalanced_true_count(self) -> bool:
        return any(card and is_unbalanced_true_count(card) for card in self.cards)


@dataclass(frozen=True)
class Field:
    entrants: tuple[Entrant, ...]
    best: Entrant | None

    def best_fitted(self, kind: str, level: int | None, unbalanced_too: bool = False) -> int | None:
        """The index of the best fitted count of this kind and no higher level."""
        units = {
            index: entrant.fitted_units
            for index, entrant in enumerate(self.entrants)
            if (entrant.origin, entrant.kind) == ("fitted", kind)
            and (level is None or (entrant.level or 0) <= level)
            and (unbalanced_too or not entrant.is_unbalanced_true_count)
        }
        return max(units, key=units.__getitem__, default=None)

    def first_given(self, kind: str) -> int | None:
        given = (
            index for index, each in enumerate(self.entrants) if (each.origin, each.kind) == ("given", kind)
        )
        return next(given, None)


def field_of(fits: Sequence[Fit], given: Sequence[tuple[CountCard, ...]]) -> Field:
    fitted, best = _ladder(fits[0]) if len(fits) == 1 else _joint_ladder(fits)
    others = (Entrant(str(number), "given", cards) for number, cards in enumerate(given))
    return Field((*fitted, *others), best)


def _entrant(name: str, counts: Sequence[Fitted | None]) -> Entrant:
    cards = tuple(count.card if count else None for count in counts)
    return Entrant(name, "fitted", cards, sum(count.units for count in counts if count))


def _ladder(fit: Fit) -> tuple[list[Entrant], Entrant | None]:
    entrants = [_entrant(name_for(count.card), [count]) for count in fit.ladder]
    return entrants, entrants[fit.ladder.index(fit.recommended)] if fit.recommended else None


def _joint_ladder(fits: Sequence[Fit]) -> tuple[list[Entrant], Entrant | None]:
    """The bets' wins add up, so the best joint count of a kind and level is the best of it for each bet."""
    entrants = [_entrant(name_for(fits[0].ladder[0].card), [fit.ladder[0] for fit in fits])]
    cards = (
        count.card for fit in fits for count in fit.ladder[1:] if not is_unbalanced_true_count(count.card)
    )
    rungs = {(card.kind, level_of(card)): card for card in sorted(cards, key=effort)}
    for (kind, level), card in rungs.items():
        counts = [fit.best(partial(_is_at_most, kind, level)) for fit in fits]
        entrant = _entrant(name_for(card), counts)
        if level and all(counts) and entrant.level == level:
            entrants.append(entrant)

    chosen = [_for_several_bets(fit) for fit in fits]
    if not any(chosen):
        return entrants, None
    on_one_sheet = all(count and count.card.kind == "scorecard" for count in chosen)
    best = _entrant("One scorecard" if on_one_sheet else "Each bet’s own count", chosen)
    return [*(entrant for entrant in entrants if entrant.cards != best.cards), best], best


def _is_at_most(kind: str, level: int | None, card: CountCard) -> bool:
    return card.kind == kind and (level_of(card) or 0) <= (level or 0) and not is_unbalanced_true_count(card)


def _for_several_bets(fit: Fit) -> Fitted | None:
    """Several counts at once are kept on paper where that is allowed, and on paper large tags cost little."""
    scorecard = fit.best(lambda card: card.kind == "scorecard" and is_playable(card, fit.oracle.game.name))
    margin = CAPTURE_MARGIN * fit.survey.sample.ceiling
    if scorecard and fit.recommended and scorecard.units >= fit.recommended.units - margin:
        return scorecard
    return fit.recommended
