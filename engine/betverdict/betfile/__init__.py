"""From the text of a bet file to a Bet."""
