"""What a strategy's bets really pay on a round. `js/core/streams.js` is the same for the browser."""

from collections.abc import Sequence
from typing import NamedTuple

from betverdict.model.findings import Findings, LaterTrigger, PayChances, Play, Player

Stream = Sequence[tuple[float, float]]  # one bet's pays on a round, with their chances; otherwise 0


class BetMade(NamedTuple):
    share: float  # of the rounds on which the strategy makes any bet
    pays: tuple[float, ...]
    chances: tuple[float, ...]


def bets_of(findings: Findings, player: Player | LaterTrigger) -> list[BetMade]:
    """A bet's share is a ratio on one set of shoes, where those are at hand, so that their luck cancels."""
    if isinstance(player, LaterTrigger):
        return _bets_made(
            player.pay_chances, player.on_fitting_shoes.bet_frequency * findings.rounds_per_shoe
        )
    if player == "oracle":
        cut = findings.fitting_own_cut or findings.own_cut
        return _bets_made(findings.oracle_pay_chances, cut.oracle.bet_frequency * cut.rounds_per_shoe)
    best = findings.count_named(findings.best_count)
    return _bets_made(findings.pay_chances, best.bets_per_shoe.value, findings.bet_by_bet) if best else []


def _bets_made(endings: Sequence[PayChances], rounds_bet: float, alone: Sequence[Play] = ()) -> list[BetMade]:
    """`rounds_bet` is of a shoe."""

    def share(each: PayChances) -> float:
        made = alone[each.bet].bets_per_shoe.value if alone else each.bets_per_shoe
        return made / rounds_bet if endings[1:] and rounds_bet else 1

    return [BetMade(share(each), each.pays, each.chances) for each in endings]


def moment(stream: Stream, power: int) -> float:
    return sum(chance * pays**power for pays, chance in stream)


def streams_at(bets: Sequence[BetMade], mean: float, bet_frequency: float) -> list[Stream]:
    """The chances come from the fitting shoes, at one cut. Wins take from losses until the mean is right."""
    parts = []
    for share, pays, chances in bets:
        made = min(1, share * bet_frequency)
        results = [(each, made * chance) for each, chance in zip(pays, chances, strict=True)]
        wins, losses = [each for each in results if each[0] > 0], [each for each in results if each[0] < 0]
        parts.append((wins, losses, moment(wins, 0) / moment(losses, 0) if moment(losses, 0) > 0 else 0))
    usual_mean = sum(moment(wins + losses, 1) for wins, losses, _ in parts)
    slope = sum(moment(wins, 1) - odds * moment(losses, 1) for wins, losses, odds in parts if odds)
    growth = max(-1, (mean - usual_mean) / slope) if slope else 0
    streams: list[Stream] = []
    for wins, losses, odds in parts:
        own = min(growth, 1 / odds) if odds else 0
        streams.append(_scaled(wins, 1 + own) + _scaled(losses, 1 - own * odds))
    return streams


def _scaled(stream: Stream, factor: float) -> list[tuple[float, float]]:
    return [(pays, chance * factor) for pays, chance in stream]
