"""Deals blackjack and plays every seat."""
