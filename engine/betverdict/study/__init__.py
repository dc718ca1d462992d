"""Runs the eight steps on one bet, in batches."""
