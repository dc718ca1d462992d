"""A blackjack strategy is an array of flags: `strategy[kind of hand, total or pair card, up card]`."""

HARD, SOFT, PAIR = range(3)

# The first of SURRENDER, SPLIT and DOUBLE that is set and allowed is taken. Failing those, HIT or stand.
HIT, DOUBLE, SPLIT, SURRENDER = 1, 2, 4, 8

ACE, TEN = 1, 10
