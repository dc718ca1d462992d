"""Jackpots and a table's limits, in words."""

from fractions import Fraction

from betverdict.model.bet import Bet, BetFile, Combination, Outcome
from betverdict.model.pays import Limits, Pay, Prize, net_pay
from betverdict.model.price import Price
from betverdict.text import figures
from betverdict.text.figures import money
from betverdict.verdict.jackpot import break_even_meter, reads_meter
from betverdict.verdict.stakes import StakeLimit
from betverdict.verdict.study import BetStudy, Study


def written_pays(pay: Pay) -> str:
    if not isinstance(pay, Prize):
        return figures.odds(pay)
    return _share_of_meter(pay) if pay.share_of_meter else money(pay.dollars)


def typed_pays(pay: Pay) -> str:
    """Returns the pay as a bet file would give it, with no rounding."""
    if not isinstance(pay, Prize):
        return figures.typed_pays(pay)
    return _share_of_meter(pay) if pay.share_of_meter else f"${figures.in_full(pay.dollars)}"


def _share_of_meter(prize: Prize) -> str:
    return f"{figures.in_full(100 * prize.share_of_meter)}% of meter"


def cut_by_cap(bet: Bet, outcome: Outcome) -> str:
    """The result is empty unless the cap cuts this pay, at the scenario's stake and the file's meter."""
    meter = bet.jackpot.meter if bet.jackpot else Fraction(0)
    uncapped = net_pay(outcome.written, Fraction(str(bet.scenario.stake)), meter, Limits())
    cap = bet.limits.max_payout
    return f"cut to {money(cap)}" if cap and outcome.pays < uncapped else ""


def _most_that_may_be_bet(max_bet: Fraction) -> str:
    return f"The most that may be bet is {money(max_bet)}."


def _jackpots(file: BetFile) -> list[Bet]:
    return [bet for bet in file.bets if isinstance(bet, Bet) and bet.jackpot]


def limits_of_member(file: Combination, bet: Bet) -> list[str]:
    """Returns what the combination's own limits leave unsaid. A fixed stake makes the largest one idle."""
    said = limits_in_words(file)
    if _jackpots(file) and bet.limits.max_bet:
        said.append(_most_that_may_be_bet(bet.limits.max_bet))
    return [words for words in limits_in_words(bet) if words not in said]


def limits_in_words(file: BetFile) -> list[str]:
    words, limits, jackpots = [], file.limits, _jackpots(file)
    if isinstance(file, Combination) and jackpots:
        stake, name = money(file.scenario.stake), jackpots[0].name
        words.append(f"The stake on each bet is {stake}, as the jackpot of {name} takes no other.")
    if isinstance(file, Bet) and file.jackpot:
        meter = f", and the meter stands at {money(file.jackpot.meter)}" if reads_meter(file) else ""
        words.append(f"The wager is fixed at {money(file.jackpot.stake)}{meter}.")
        if any(isinstance(outcome.written, Prize) for outcome in file.outcomes):
            words.append("A prize does not return the stake.")
    if limits.max_bet and not jackpots:
        words.append(_most_that_may_be_bet(limits.max_bet))
    if limits.max_payout:
        words.append(f"One bet wins {money(limits.max_payout)} at most.")
    if isinstance(file, Bet) and (in_full := file.largest_uncapped_stake):
        stake = f"the figures here are for a stake of {money(file.scenario.stake)}"
        words.append(
            f"That cuts a pay at any stake above {money(Fraction(int(100 * in_full), 100))}; {stake}."
        )
    if last_round := file.table.last_round:
        rounds = "round" if last_round == 1 else figures.counted(last_round, "round")
        words.append(f"Betting closes after the first {rounds} of each shoe, and the game goes on.")
    return words


def break_even(bet: Bet, price: Price) -> str:
    meter = break_even_meter(bet, price)
    if meter is None:
        return "No meter is high enough for the bet to break even."
    if meter == 0:
        return "The house has no edge even with an empty meter."
    return f"The bet breaks even with the meter at {money(meter)}."


def best_stake(study: BetStudy) -> str:
    who = "the count" if study.best_count else "perfect play"
    best = next((each for each in study.by_stake if each.stake == study.best_stake), None)
    if best is None or best.units_per_100.value <= 0:
        return f"At no stake that we tried does {who} win anything."
    result = figures.wins_or_loses(study.dollars.net_per_hour(best.units_per_100, best.stake))
    an_hour = "an hour after paying for the main bet" if study.dollars.main_bet else "an hour"
    how = ", with its trigger set for the most money" if study.steadier else ""
    return f"The best stake that we tried is {money(best.stake)}, at which {who} {result} {an_hour}{how}."


def better_stake(study: Study) -> list[str]:
    """The label is for the scenario's stake, and under a cap another may earn a different one."""
    if not isinstance(study, BetStudy) or study.best_stake in (None, study.dollars.stake):
        return []
    return [f"The label is for a stake of {money(study.dollars.stake)}. {best_stake(study)}"]


def why_the_stake_is_limited(limit: StakeLimit) -> str:
    most = money(limit.most)
    another = "For another stake, change scenario.stake in the bet file and analyse it again."
    return {
        "jackpot": f"The stake is fixed, as a jackpot takes a wager of {most} and no other.",
        "pays-are-cut": f"The stake is fixed at {most}, as the cap cuts other stakes’ pays differently. "
        + another,
        "max_payout": f"The stake stops at {most}, as the cap would cut the pays above that. {another}",
        "max_bet": f"The stake stops at {most}, the most that the table takes.",
    }[limit.cause]
