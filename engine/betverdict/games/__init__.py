"""The games: what a round deals, and what conditions can read of it."""
