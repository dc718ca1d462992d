"""The wagers in which the player chooses: the main game, and War Blackjack."""
