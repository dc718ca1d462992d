"""Everything that is particular to blackjack.

- `model` holds plain data: the rules, the tables made from them, charts and plans. Any layer may import it.
- `analyser` gives exact EVs and basic strategy.
- `dealing` deals and plays real rounds, and is the `Game` that side bets see.
- `plans` derives a counter's indices, and adds up what a plan wins.
- `wagers` makes oracles of the main game and of War Blackjack.
"""
