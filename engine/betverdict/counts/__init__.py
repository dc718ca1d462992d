"""Counts: fitting each kind of card, and playing it."""
