"""The exact blackjack analyser.

Card values are indexed 0 (ace) to 9 (ten). Figures inside are *weights*: an expected value times the chance
of being dealt that hand, in one given order, and that up card. Weights of longer hands simply add up to the
weight of a hit, an impossible hand weighs nothing, and nothing is divided until the end.
"""
