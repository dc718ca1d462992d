"""The oracle: a bet's exact expected value for any cards left."""
