"""The counts on a page: which to show, and why the recommended one is enough."""

from collections.abc import Sequence

from betverdict.blackjack.model.findings import WarDetails
from betverdict.model.count_cards import MOST_NUMBERS_IN_THE_HEAD, CountCard, TagCard, keeper
from betverdict.model.effort import KINDS, LEVELS, SHARE_WORTH_A_COUNT, WORTHWHILE_CAPTURE, is_playable
from betverdict.model.findings import CountResult, SingleFindings
from betverdict.model.record import Estimate
from betverdict.model.strategy import count_of
from betverdict.model.table import GameName
from betverdict.text import figures
from betverdict.text.card_text import is_blank
from betverdict.verdict.answer import later_triggers
from betverdict.verdict.grounds import wins_after
from betverdict.verdict.study import BetStudy, Study, WagerStudy

_ERRORS_IN_A_CEILING = 4
_NEXT_TO_NO_CAPTURE = 0.002
_SEARCH = (
    f"we searched for tags: at each level up to {LEVELS[-1]}, and with just a few different tags of any size."
)
_NEEDS = {"paper": "needs paper", "team": "needs a team"}


def _capture(count: CountResult) -> float:
    """Returns the capture on the fitting shoes, since the replay's would flatter a lucky count."""
    return count.fitting_capture or 0


def has_ceiling(study: Study) -> bool:
    """Returns whether perfect play's win is known well enough for a share of it to mean anything."""
    units = study.oracle.units_per_shoe
    return units.value > _ERRORS_IN_A_CEILING * units.error


def _is_allowed(count: CountResult, game: GameName) -> bool:
    return all(is_playable(card, game) for card in count.cards if card)


def has_no_winning_trigger(count: CountResult) -> bool:
    """Its trigger is then past every state, or rests on a few, and is no advice. Searched tags always win."""
    was_searched_for = count.origin == "fitted" and not count.system and count.kind != "linear"
    capture = count.fitting_capture
    return not was_searched_for and capture is not None and capture < _NEXT_TO_NO_CAPTURE


def has_a_card(count: CountResult) -> bool:
    """Returns whether the count has a card that is worth printing."""
    return not has_no_winning_trigger(count) and any(card and not is_blank(card) for card in count.cards)


def roles(count: CountResult, study: Study) -> list[str]:
    """Returns which it is of the three that a page offers."""
    if study.verdict.of_flat_bets == "unbeatable" and not has_ceiling(study):
        return []
    best = "recommended" if study.verdict.count else "best for its effort"
    names = {"simplest": study.simplest_count, best: study.best_count, "strongest": study.strongest_count}
    return [role for role, name in names.items() if name == count.name]


def offered(study: Study) -> list[CountResult]:
    """Returns the simplest worth keeping, the recommended and the strongest. One count may be all three."""
    names = dict.fromkeys((study.simplest_count, study.best_count, study.strongest_count))
    return [count for name in names if (count := study.count_named(name)) and roles(count, study)]


def in_view(study: Study) -> list[CountResult]:
    """Returns the counts that never fold away: ours on offer, a team's, well-known ones and the file's."""
    team = sorted(
        (count for count in study.counts if count.in_team and count not in offered(study)),
        key=_capture,
        reverse=True,
    )
    return (
        offered(study) + team + [count for count in study.counts if count.system or count.origin == "given"]
    )


def with_cards_in_view(study: Study) -> list[CountResult]:
    """The best comes first, as it is the one to print."""
    return sorted(filter(has_a_card, in_view(study)), key=lambda count: count.name != study.best_count)


def folded(study: Study) -> list[CountResult]:
    """Returns every other count that has a card.

    No person could keep the least-squares tags, so they come last.
    """
    names = {count.name for count in in_view(study)}
    others = (count for count in study.counts if count.name not in names and has_a_card(count))
    return sorted(others, key=lambda count: count.kind == "linear")


def folded_cards(study: Study, is_variant: bool) -> list[CountResult]:
    """Returns those that the page of count cards has besides the ones in view."""
    return [] if is_variant or study.verdict.of_flat_bets == "unbeatable" else folded(study)


def is_printed(count: CountResult, study: Study, is_variant: bool) -> bool:
    return any(each is count for each in (*with_cards_in_view(study), *folded_cards(study, is_variant)))


def runners_up(study: Study, game: GameName) -> list[CountResult]:
    """Of the folded counts, a level is listed only where it beats every simpler count that is."""
    if study.verdict.of_flat_bets == "unbeatable":
        return []
    names = {count.name for count in folded(study)}
    listed: list[CountResult] = []
    searched = [count for count in study.counts if count.origin == "fitted" and not count.system]
    for count in searched:
        if count.level and not _is_allowed(count, game):
            continue
        if count.level and count.kind in KINDS and count.name != study.best_count:
            kinds = KINDS[: KINDS.index(count.kind) + 1]
            simpler = [_capture(each) for each in listed if each.level and each.kind in kinds]
            if _capture(count) < max(simpler, default=0) + WORTHWHILE_CAPTURE:
                continue
        listed.append(count)
    return sorted((each for each in listed if each.name in names), key=lambda each: each.kind == "linear")


def counts_worth_showing(study: Study, game: GameName) -> list[CountResult]:
    """Returns those on a bet's page, in view or folded. The Study keeps them all."""
    return in_view(study) + runners_up(study, game)


def needs(*cards: CountCard | None) -> list[str]:
    """Returns what it takes to keep them, beyond one person with no paper."""
    keepers = {keeper(card) for card in cards if card}
    counts = {count_of(card).tags for card in cards if isinstance(card, TagCard)}
    if len(counts) > MOST_NUMBERS_IN_THE_HEAD and "paper" not in keepers:
        keepers.add("team")
    return [words for who, words in _NEEDS.items() if who in keepers]


def marks(count: CountResult, study: Study) -> list[str]:
    """Returns what is said beside its title, in a list of counts."""
    said = {
        "from the bet file": count.origin == "given" and count.fitting_capture is None,
        "no trigger wins": has_no_winning_trigger(count),
        "at its best trigger": count.fitting_capture is not None
        and (count.origin == "given" or count.system)
        and not has_no_winning_trigger(count),
        "one of a team’s": count.in_team,
        "for comparison": count.kind == "linear",
    }
    return [*roles(count, study), *(words for words in said if said[words]), *needs(*count.cards)]


def steady_cards(count: CountResult, study: Study | None) -> list[CountCard | None]:
    """Returns each bet's card with the least risk, where this is the best count and that card differs."""
    steadiest = study and count.name == study.best_count and study.verdict.steadiest
    return _that_differ(count.cards, steadiest.cards if steadiest else count.cards)


def steadier_cards(count: CountResult, study: Study | None) -> list[list[CountCard | None]]:
    """Works as `steady_cards`, for each trigger that another table may call for.

    The count's own comes first.
    """
    later = later_triggers(study) if study and count.name == study.best_count else ()
    return [_that_differ(count.cards, cards) for cards in (count.cards, *(each.cards for each in later))]


def _that_differ(
    own: Sequence[CountCard | None], others: Sequence[CountCard | None]
) -> list[CountCard | None]:
    return [None if other == card else other for card, other in zip(own, others, strict=True)]


def wins_at_its_table(count: CountResult, study: Study) -> bool:
    """After the main bet is paid for. An offer that needs no count is worth taking by anyone at the table."""
    is_free = count.kind == "always" and study.verdict.needs_no_count
    return wins_after(0 if is_free else study.dollars.main_bet_cost, count.units_per_100)


def war_of(study: Study | None) -> WarDetails | None:
    return study.war if isinstance(study, WagerStudy) else None


def growth(study: BetStudy | WagerStudy, game: GameName) -> list[str]:
    """Returns which kinds of count were fitted and why, then why the recommended one is enough."""
    explained = study.explained
    if explained is None or not has_ceiling(study):
        return (
            ["With next to no round worth a bet, there is nothing for a count to win."] if explained else []
        )
    if not any(study.card_effects.values()):
        words = ["No card matters on its own, so there are no tags to fit."]
    elif explained.ranks.value + explained.suits.value < SHARE_WORTH_A_COUNT:
        least = figures.percent(SHARE_WORTH_A_COUNT, 0)
        words = [f"Single cards explain under {least} of the variance, though {_SEARCH}"]
    else:
        words = [f"Single cards move the EV, so {_SEARCH}"]
    second_order = {
        "tallies of the suits, and a count of one suit": ("Suit imbalance", explained.suit_imbalance),
        "a tally of each rank": ("The pair statistic", explained.pairs),
    }
    worthwhile = {tried: part for tried, part in second_order.items() if part[1].value >= SHARE_WORTH_A_COUNT}
    for tried, (statistic, share) in worthwhile.items():
        words.append(f"{statistic} explains {figures.share(share)} of the variance, so we tried {tried}.")
    if not worthwhile:
        words.append(
            f"Neither suit imbalance nor pairs explain {figures.percent(SHARE_WORTH_A_COUNT, 0)} of the "
            "variance, so we tried no tally."
        )
    return words + why_it_is_enough(study, game)


def why_it_is_enough(study: Study, game: GameName) -> list[str]:
    """Returns the three counts on offer, and who may keep the one that the verdict is judged by."""
    simplest, best, strongest = map(
        study.count_named, (study.simplest_count, study.best_count, study.strongest_count)
    )
    words = [who_keeps_it(game)]
    if best is None:
        words.append("No count that we fitted, and that is allowed at this table, wins anything.")
    else:
        choice = "We recommend" if study.verdict.count else "The best for its effort is"
        words.append(f"{choice} {_named(best)}.")
    if simplest and simplest is not best:
        words.append(f"The simplest worth keeping is {_named(simplest)}.")
    if strongest and strongest is best:
        words.append("No other count that we fitted does appreciably better.")
    elif strongest:
        cost = figures.listed(needs(*strongest.cards)) or "takes more effort for little gain"
        words.append(f"The strongest is {_named(strongest)}; it {cost}.")
    return words


def who_keeps_it(game: GameName) -> str:
    if game == "baccarat":
        return "Baccarat allows paper, so the verdict may be judged by a count that needs it."
    return (
        "Only baccarat allows paper, so the verdict is judged by a count that one person can keep without it."
    )


def proof(study: Study) -> list[str]:
    """Returns one sentence, or none where no level was searched in full."""
    if not isinstance(study, SingleFindings):
        return []
    clauses: list[str] = []
    for each in study.proofs:
        title = study.counts[each.count].title
        clauses.append(
            f"every one of the {each.tried:,} at level {each.level}, and none has better than “{title}”"
            if clauses
            else f"We tried every one of the {each.tried:,} balanced level-{each.level} true counts on the "
            "ten values, each at its best trigger, and none has better tags for the fitting shoes than "
            f"“{title}”"
        )
    return [f"{'; and '.join(clauses)}."] if clauses else []


def _named(count: CountResult) -> str:
    return f"“{count.title}”, which captures {figures.share(count.capture)}"


def variance(units_per_100: Estimate, second_moment: float) -> float:
    return second_moment - (units_per_100.value / 100) ** 2
