"""The rule tables as arrays, which is how kernels take them. `RuleTables` says what each one holds."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.model.rule_tables import EMPTY, tables_of
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.model.cards import BY_VALUE
from betverdict.runtime.arrays import Floats, Integers, Mask

VALUES = np.array(BY_VALUE, np.int8)  # of each card, from 0 for an ace to 9 for a ten
ACE, TEN = 0, 9


class RuleArrays(NamedTuple):
    dealer_next: Integers
    dealer_draws: Mask
    ending: Integers
    column: Integers
    peeks: bool
    max_hands: int
    shows_both: bool
    kind: Integers  # of each card; it is the value, unless the rules read suits
    next: Integers
    allowed: Integers
    after: Integers
    split_off: Integers
    pay: Floats
    waits: Mask


@lru_cache(maxsize=64)
def arrays_of(rules: BlackjackRules) -> RuleArrays:
    tables, dealer = tables_of(rules), tables_of(rules).dealer
    kinds = len(tables.next[EMPTY])
    return RuleArrays(
        dealer_next=np.tile(np.array(dealer.next, np.uint8), kinds // 10),
        dealer_draws=np.array(dealer.draws),
        ending=np.array(dealer.ending, np.uint8),
        column=np.array(dealer.column, np.int8),
        peeks=tables.peeks,
        max_hands=tables.max_hands,
        shows_both=dealer.shows == 2,
        kind=((VALUES + 10 * (np.arange(52) % 4)) % kinds).astype(np.uint8),
        next=np.array([each * (kinds // len(each)) for each in tables.next], np.uint16),
        allowed=np.array(tables.allowed, np.uint8),
        after=np.array(tables.after, np.uint16),
        split_off=np.array(tables.split_off, np.uint16),
        pay=np.array(tables.pay),
        waits=np.array(tables.waits),
    )
