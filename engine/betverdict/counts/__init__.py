"""The ladder of counts: fitting each kind of card, and playing it."""
