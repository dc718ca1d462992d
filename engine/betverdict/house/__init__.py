"""For a game's designer, and the casino that deals it."""
