"""A blackjack strategy is an array of flags: `strategy[kind of hand, total or pair card, up card]`.

Its first three kinds make a chart. A Charlie rule adds a chart for hands that are two cards short of one,
and another for those that are one short. So the kind of such a hand is `KINDS * chart + HARD` or `+ SOFT`.
"""

KINDS = 3
HARD, SOFT, PAIR = range(KINDS)
CHARLIE_CHARTS = 3  # with the first

# The first of SURRENDER, SPLIT and DOUBLE that is set and allowed is taken. Failing those, HIT or stand.
HIT, DOUBLE, SPLIT, SURRENDER = 1, 2, 4, 8
OWN_ROW = 16  # an index has given a pair that is not split a play of its own, in place of its total's

ACE, TEN = 1, 10
