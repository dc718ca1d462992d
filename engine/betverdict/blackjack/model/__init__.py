"""Blackjack as plain data. It loads neither numpy nor numba."""
