"""Blackjack with a count: deriving indices, and dealing and adding up a plan's rounds."""
