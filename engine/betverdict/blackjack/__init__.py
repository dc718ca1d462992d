"""What is particular to blackjack: its analyser, its strategies, Free Bet, and its two wagers."""
