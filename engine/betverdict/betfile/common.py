"""What a single bet's file and a combination's have in common: published figures and the scenario."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from betverdict.betfile.schema import AnyCountSection, PublishedSection, ScenarioSection
from betverdict.blackjack.model.findings import WagerKind
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.errors import InputError
from betverdict.model.bet import BetFile, Measure, Published, Scenario
from betverdict.model.table import GameName, Shoe

_FIGURE_KEYS: dict[str, Measure] = {
    "house_edge": "house_edge",
    "basic_edge": "basic_edge",
    "cut_card_edge": "cut_card_edge",
    "ceiling_per_100": "units_per_100",
    "ceiling_per_shoe": "units_per_shoe",
    "capture": "capture",
    "score": "score",
}
_FEWEST_CARDS_OF_A_REAL_SHOE = 40  # a shorter list of cards is a toy, on which ordinary blackjack is dealt
_COUNT_MEASURES: tuple[Measure, ...] = ("units_per_100", "units_per_shoe", "capture", "share", "correlation")


def published_in(
    sections: Sequence[PublishedSection],
    counts: Sequence[AnyCountSection],
    shoe: Shoe,
    wager: WagerKind | None = None,
) -> tuple[Published, ...]:
    figures = []
    for number, each in enumerate(sections, start=1):
        key = next(key for key in _FIGURE_KEYS if getattr(each, key) is not None)
        decks = None if each.decks == shoe.decks else each.decks
        if decks and key != "house_edge":
            raise InputError(f"published.{number}.decks: only a house edge can be checked for another shoe")
        if key == "basic_edge" and not wager:
            raise InputError(f"published.{number}.basic_edge: only a file with a wager has a strategy")
        if key == "score" and wager != "main":
            raise InputError(f'published.{number}.score: only a file with wager = "main" has plans')
        figure, about = getattr(each, key), each.count or each.plan
        found = Published(_FIGURE_KEYS[key], figure, each.source, each.url, decks, each.disputed, about)
        figures.append(replace(found, error=each.error, changes=tuple(each.set)))
    for count in counts:
        for measure in _COUNT_MEASURES:
            if (figure := getattr(count, f"published_{measure}")) is not None:
                found = Published(measure, figure, count.source or count.name, disputed=count.disputed)
                figures.append(replace(found, count=count.name, changes=tuple(count.set)))
    return tuple(figures)


def refuse_twin_counts(counts: Sequence[AnyCountSection]) -> None:
    for name, times in Counter(count.name for count in counts).items():
        if times > 1:
            raise InputError(f"count: {times} counts are named {name!r}")


def usual_scenario(game: GameName, is_side_bet: bool) -> Scenario:
    return Scenario(
        stake=100,
        main_bet=10 if is_side_bet and game != "draw" else 0,
        rounds_per_hour=100 if game == "blackjack" else 80,
        main_edge=None,
        typical_stake=10 if is_side_bet else 25,
    )


def scenario_of(section: ScenarioSection, usual: Scenario) -> Scenario:
    given = {
        key: float(value / 100 if key in ("main_edge", "lost_per_point") else value)
        for key, value in section
        if value is not None
    }
    return replace(usual, **given)


def require_a_main_edge(file: BetFile) -> None:
    """A shoe with cards taken out is another game, so the file must give its rules or its edge."""
    shoe, rules, scenario = file.table.shoe, file.table.rules, file.scenario
    is_another_game = (
        file.question.is_blackjack_side_bet
        and (shoe.removed or shoe.size >= _FEWEST_CARDS_OF_A_REAL_SHOE)
        and not shoe.has_usual_values
        and not (isinstance(rules, BlackjackRules) and rules.is_another_game)
    )
    if is_another_game and scenario.main_bet and scenario.main_edge is None:
        raise InputError(
            "scenario.main_edge: this shoe is not made of ordinary decks, so the house edge of the main bet "
            'is not known. Under [rules], name the game, as in variant = "Spanish 21"; '
            'or under [scenario], give that edge, as in main_edge = "0.4%", '
            "or write main_bet = 0 if no main bet is required"
        )
