"""The walk from a bet's rules to its findings."""

from collections.abc import Iterator
from fractions import Fraction

from threadpoolctl import threadpool_limits

from betverdict.model.bet import Question
from betverdict.model.count_cards import TagCard
from betverdict.model.findings import Findings, Settings
from betverdict.model.ladder import name_for
from betverdict.model.table import Table
from betverdict.oracle.bet_oracle import Oracle
from betverdict.study.batches import Batches, Workers
from betverdict.study.fitting import fit_counts
from betverdict.study.main_game import price_main_game
from betverdict.study.oracle_summary import summarize
from betverdict.study.oracle_table import tabulate
from betverdict.study.removal import effects_by_rank, effects_of_odd_cards, exact_effects_by_rank
from betverdict.study.results import Entrant, replay_counts


def investigate(question: Question, settings: Settings, workers: Workers) -> Findings:
    # BLAS threads would fight the workers, and could change the order of sums.
    with threadpool_limits(1, "blas"):
        return _investigate(question, settings, workers)


def _investigate(question: Question, settings: Settings, workers: Workers) -> Findings:
    table, shoe = question.table, question.table.shoe
    oracle = Oracle.compile(table, question.pay_table)
    price = oracle.price(shoe.cards)
    fit = fit_counts(shoe, oracle, settings.seed, workers)

    entrants = [Entrant(name_for(count.card), "fitted", (count.card,)) for count in fit.ladder]
    best = next((entrant for entrant in entrants if entrant.cards == (fit.recommended,)), None)
    entrants += [Entrant(str(number), "given", (card,)) for number, card in enumerate(question.given)]
    main_game = price_main_game(table, settings.seed, workers)
    batches = Batches(shoe, oracle.game, settings.seed, "replay", settings.shoes)
    replayed = replay_counts([oracle], entrants, best, main_game, batches, workers)

    balanced = fit.simplest_near_best(lambda card: card.kind == "true-count") or fit.ladder[0].card
    assert isinstance(balanced, TagCard)
    return Findings(
        **dict(replayed),
        ev=float(price.ev),
        price=price,
        ev_by_decks=dict(_evs_by_decks(question, oracle)),
        removal_effects=effects_by_rank(fit.effects, shoe.cards),
        card_effects=effects_of_odd_cards(fit.effects, shoe.cards),
        exact_removal_effects=None if fit.survey.shoes else exact_effects_by_rank(oracle, shoe.cards),
        polynomial=summarize(oracle, shoe.cards),
        table=tabulate(fit.survey, oracle, fit.explained, balanced),
        explained=fit.explained,
        fitting_shoes=fit.survey.shoes,
    )


def _evs_by_decks(question: Question, oracle: Oracle) -> Iterator[tuple[int, Fraction]]:
    shoe = question.table.shoe
    if question.deck_counts and not all(shoe.cards):
        oracle = Oracle.compile(Table(shoe.with_decks(1), question.table.rules), question.pay_table)
    for decks in question.deck_counts:
        yield decks, oracle.price_unchecked(shoe.with_decks(decks).cards).ev
