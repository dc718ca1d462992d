"""The counts of a replay, and which of them is recommended. All is chosen on the fitting shoes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

from betverdict.counts.play import made_whole
from betverdict.counts.sample import Fitted
from betverdict.model.count_cards import (
    CountCard,
    Scorecard,
    SuitSpreadCard,
    TagCard,
    is_unbalanced_true_count,
    level_of,
)
from betverdict.model.effort import CAPTURE_MARGIN, WORTHWHILE_CAPTURE, effort, is_playable, name_for
from betverdict.study.ranking import Ranking


@dataclass(frozen=True)
class Candidate:
    name: str  # a given count's is only its number here: names are prose, and are applied later
    origin: Literal["fitted", "given"]
    cards: tuple[CountCard | None, ...]
    fitting_capture: float | None = None
    system: str | None = None
    in_team: bool = False

    @cached_property
    def kind(self) -> str:
        kinds = {card.kind for card in self.cards if card}
        return kinds.pop() if len(kinds) == 1 else "mixed"

    @cached_property
    def level(self) -> int | None:
        levels = [level_of(card) for card in self.cards if card]
        return None if None in levels else max(filter(None, levels))

    @cached_property
    def level_in_whole_tags(self) -> int | None:
        """Halves, with tags up to 1.5, is as hard to keep as a count of level 3."""
        cards = [card for card in self.cards if card]
        tagged = [card for card in cards if isinstance(card, TagCard | Scorecard)]
        if len(tagged) < len(cards):
            return None
        return int(max(abs(tag) for card in tagged for tag in made_whole([*card.tags.values()])[1]))

    @cached_property
    def is_spread(self) -> bool:
        return any(isinstance(card, SuitSpreadCard) for card in self.cards)

    @cached_property
    def is_unbalanced_true_count(self) -> bool:
        return any(card and is_unbalanced_true_count(card) for card in self.cards)


@dataclass(frozen=True)
class Candidates:
    all: tuple[Candidate, ...]
    best: Candidate | None
    simplest: Candidate | None
    strongest: Candidate | None

    @property
    def team(self) -> list[CountCard]:
        """Returns a count for each situation, if they do better together than the best count does alone."""
        members = [each for each in self.all if each.in_team]
        alone = self.best.fitting_capture or 0 if self.best else 0
        is_better = sum(each.fitting_capture or 0 for each in members) > alone + WORTHWHILE_CAPTURE
        return [card for each in members for card in each.cards if card and is_better]

    def best_fitted(self, kind: str, level: int | None, like: Candidate | None = None) -> int | None:
        """Returns the index of the best fitted count of this kind, no higher or harder than `like`."""
        captures = {
            index: candidate.fitting_capture or 0
            for index, candidate in enumerate(self.all)
            if (candidate.origin, candidate.kind, candidate.system) == ("fitted", kind, None)
            and not candidate.in_team
            and (level is None or (candidate.level or 0) <= level)
            and (not candidate.is_unbalanced_true_count or (like and like.is_unbalanced_true_count))
            and (candidate.is_spread or not (like and like.is_spread))
        }
        return max(captures, key=captures.__getitem__, default=None)

    def first_given(self, kind: str) -> int | None:
        given = (index for index, each in enumerate(self.all) if (each.origin, each.kind) == ("given", kind))
        return next(given, None)


def candidates_of(rankings: Sequence[Ranking], with_own_tags: Sequence[Candidate]) -> Candidates:
    """`with_own_tags` are those that were not searched for."""
    ceiling, choose = (
        sum(ranking.ceiling for ranking in rankings),
        _for_one_bet if len(rankings) == 1 else _together,
    )
    fitted, best = choose(rankings, ceiling)

    def offered(word: str, counts: Sequence[Fitted | None]) -> Candidate | None:
        wanted = _candidate(f"Each bet’s {word} count", counts, ceiling)
        if any(counts) and all(each.cards != wanted.cards for each in fitted):
            fitted.append(wanted)
        return next((each for each in reversed(fitted) if each.cards == wanted.cards), None)

    simplest = offered("simplest", [ranking.simplest for ranking in rankings])
    strongest = offered("strongest", [ranking.strongest for ranking in rankings])
    if best and strongest and (strongest.fitting_capture or 0) <= (best.fitting_capture or 0):
        strongest = best
    return Candidates((*fitted, *with_own_tags), best, simplest, strongest)


def _candidate(name: str, counts: Sequence[Fitted | None], ceiling: float) -> Candidate:
    cards = tuple(count.card if count else None for count in counts)
    capture = sum(count.units for count in counts if count) / (ceiling or 1)
    return Candidate(name, "fitted", cards, capture, in_team=any(count and count.in_team for count in counts))


def _for_one_bet(rankings: Sequence[Ranking], ceiling: float) -> tuple[list[Candidate], Candidate | None]:
    counts, best = rankings[0].counts, rankings[0].recommended
    candidates = [_candidate(count.name or name_for(count.card), [count], ceiling) for count in counts]
    return candidates, candidates[counts.index(best)] if best else None


def _together(rankings: Sequence[Ranking], ceiling: float) -> tuple[list[Candidate], Candidate | None]:
    """The bets' wins add up, so the best joint count of a kind and level is the best of it for each bet."""
    candidates = [
        _candidate(name_for(rankings[0].counts[0].card), [ranking.counts[0] for ranking in rankings], ceiling)
    ]
    cards = (
        count.card
        for ranking in rankings
        for count in ranking.counts[1:]
        if not is_unbalanced_true_count(count.card)
    )
    levels = {(card.kind, level_of(card)): card for card in sorted(cards, key=effort)}
    for (kind, level), card in levels.items():
        counts = [ranking.best(partial(_is_at_most, kind, level)) for ranking in rankings]
        candidate = _candidate(name_for(card), counts, ceiling)
        if level and all(counts) and candidate.level == level:
            candidates.append(candidate)

    chosen = [_among_others(ranking) for ranking in rankings]
    if not any(chosen):
        return candidates, None
    on_one_sheet = all(count and count.card.kind == "scorecard" for count in chosen)
    best = _candidate("One scorecard" if on_one_sheet else "Each bet’s own count", chosen, ceiling)
    return [*(candidate for candidate in candidates if candidate.cards != best.cards), best], best


def _is_at_most(kind: str, level: int | None, card: CountCard) -> bool:
    return card.kind == kind and (level_of(card) or 0) <= (level or 0) and not is_unbalanced_true_count(card)


def _among_others(ranking: Ranking) -> Fitted | None:
    """Several counts at once are kept on paper where that is allowed, and on paper large tags cost little."""
    scorecard = ranking.best(lambda card: card.kind == "scorecard" and is_playable(card, ranking.game))
    margin = CAPTURE_MARGIN * ranking.ceiling
    if scorecard and ranking.recommended and scorecard.units >= ranking.recommended.units - margin:
        return scorecard
    return ranking.recommended
