"""A person at the table: reads a card off the built page, and follows its words one card at a time."""

import re
from copy import copy
from fractions import Fraction
from html import unescape

SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


def number(text):
    return Fraction(text.replace("−", "-").replace(",", ""))


def keys_for(card):
    """The keys that could stand for a card, narrowest first."""
    rank, suit = "A23456789TJQK"[card // 4], "cdhs"[card % 4]
    color = "red" if suit in "dh" else "black"
    return [rank + suit, f"{rank} {color}", rank, *(["T"] if rank in "JQK" else []), SUITS[suit], color]


def describes(situation, shown):
    """`shown` holds the cards by name. This reads up cards, and baccarat's hands and third cards."""

    def rank(name):
        return "not drawn" if shown[name] < 0 else "A23456789TTTT"[shown[name] // 4]

    def total(hand):
        return sum(min(10, shown[f"{hand}{number}"] // 4 + 1) for number in (1, 2)) % 10

    if "up" in shown:
        true = {f"up card {rank('up')}"}
    else:
        true = {f"Player {total('player')}", f"Banker {total('banker')}", f"Player’s third {rank('player3')}"}
    return set(situation.split("; ")) <= true


class PrintedCard:
    def __init__(self, html, part=0):
        """`part` picks one bet of a shared scorecard."""
        html = unescape(html)
        self.words = " ".join(re.findall(r"<li>(.*?)</li>", html))
        self.tags, self.starts = (self.strip(html, name, part) for name in ("Tags", "Starting tallies"))
        self.rows = [
            re.findall(r">([^<>]+)</t[hd]>", row) for row in re.findall(r'<tr><th scope="row".*', html)
        ]
        self.column = -1 if "weight" in self.words else 1 + part
        self.situations = {
            name: trigger
            for names, trigger in re.findall(r"<tr><td>(<span>.*?)</td>(?:<td>(.*?)</td>)?", html)
            for name in re.findall(r"<span>(.*?)</span>", names)
        }

    @staticmethod
    def strip(html, name, part):
        strips = re.findall(rf'aria-label="{name}">(.*?)</dl>', html, re.DOTALL)
        pairs = re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", strips[part]) if strips else []
        return {key: number(value) for key, value in pairs}

    def shuffle(self, size):
        start = re.search(r"[Ss]tart at (\S+),", self.words)
        self.count, self.tallies, self.unseen = number(start[1]) if start else 0, dict(self.starts), size

    def see(self, card):
        self.unseen -= 1
        self.count += next((self.tags[key] for key in keys_for(card) if key in self.tags), 0)
        if self.tallies:
            self.tallies[next(key for key in keys_for(card) if key in self.tallies)] -= 1

    def row(self):
        for row in self.rows:
            ends = [int(end) for end in re.findall(r"\d+", row[0])]
            if not ends or row[0].startswith("≤") or self.unseen >= ends[0]:
                return row
        raise AssertionError("the table has a gap")

    def decides(self, shown):
        """The cards shown are counted only if the card says so. They are dealt in their turn in any case."""
        ahead = copy(self)
        ahead.tallies = dict(self.tallies)
        for card in shown.values() if "before you decide" in self.words else ():
            if card >= 0:
                ahead.see(card)
        if "listed below" not in self.words:
            return ahead.bets()
        triggers = [trigger for name, trigger in self.situations.items() if describes(name, shown)]
        return bool(triggers) and ahead.bets(*triggers)

    def bets(self, listed_trigger=""):
        if "Keep no count" in self.words:
            return True
        value, tallies = self.count, list(self.tallies.values())
        if "Square each tally’s distance" in self.words:
            value = sum((tally - sum(tallies) / len(tallies)) ** 2 for tally in tallies)
        if "lowest tally from the highest" in self.words:
            value = max(tallies) - min(tallies)
        if "r(r−1)" in self.words:
            pairs = sum(r * (r - 1) for r in tallies)
            value = sum(tallies) * (sum(tallies) - 1) / pairs if pairs else float("inf")
        if "ivide by the decks" in self.words:
            value /= Fraction(self.unseen, 52)

        rule = self.words[self.words.index("Bet when") :].replace("the listed trigger", listed_trigger)
        if self.rows:
            row = self.row()
            if row[self.column] == "never":
                return False
            threshold = number(row[self.column])
            if "times the weight" in self.words:
                value += self.count * number(row[1])
        else:
            threshold = number(re.search(r"[−+]?\d[\d,]*(\.\d+)?", rule)[0])
        outcomes = {"or more": value >= threshold, "or less": value <= threshold}
        outcomes |= {"above": value > threshold, "below": value < threshold}
        (decision,) = (outcome for words, outcome in outcomes.items() if words in rule)
        return decision
