"""Deals batches of shoes on any number of workers, plays strategies on them, and adds up the results."""
