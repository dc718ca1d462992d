"""A person at the table: reads a card off the built page, and follows its words one card at a time."""

import re
from copy import copy
from fractions import Fraction
from html import unescape

from betverdict.blackjack.model.bonus import ANY_ONE_SUIT, Bonus
from betverdict.blackjack.model.rules import BlackjackRules, Totals
from betverdict.model.table import Shoe

RANKS = "A23456789TJQK"
AIMS = ("most money", "least risk")
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


def number(text):
    return Fraction(text.replace("−", "-").replace(",", ""))


def ranks_in(text):
    """Of "A, 4–7", counted from 0."""
    runs = (run.split("–") for run in text.split(", "))
    return [rank for run in runs for rank in range(RANKS.index(run[0]), RANKS.index(run[-1]) + 1)]


def dollars_after(words, text):
    found = re.search(rf"{words} \$([\d,]*\d(\.\d+)?)", text)
    return found and number(found[1])


def keys_for(card):
    """The keys that could stand for a card, narrowest first."""
    rank, suit = RANKS[card // 4], "cdhs"[card % 4]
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


def bonuses_in(words):
    paid = re.search(r"has not doubled is paid (.*?)\.", words)
    for won, staked, hands in re.findall(r"(\d+) to (\d+) for ([^;]*)", paid[1] if paid else ""):
        for hand in hands.split(", "):
            cards, ranks = re.search(r"(\d+)( or more)? cards", hand), re.match(r"\d(-\d)+", hand)
            yield Bonus(
                Fraction(int(won), int(staked)),
                total=None if ranks else int(hand.split()[0]),
                cards=cards and int(cards[1]),
                or_more="or more" in hand,
                ranks=tuple(map(int, ranks[0].split("-"))) if ranks else (),
                suit=ANY_ONE_SUIT if "one suit" in hand else 3 if "spades" in hand else None,
            )


class PrintedTerms:
    """The table that a card says it is for."""

    def __init__(self, html):
        html = unescape(html).replace("\N{NO-BREAK SPACE}", " ")
        self.terms = dict(re.findall(r"<dt>([^<]*)</dt> <dd>(.*?)</dd>", html))
        self.limits = self.terms.get("Limits", "")

    def cards(self):
        """How many there are of each of the 52, or of each rank where the shoe has no suits."""
        words = self.terms["Shoe"]
        if decks := re.match(r"(\d+) decks?( without [a-z -]+|), (\d+) cards", words):
            lacks = [rank for rank, name in {"9": "nines", "T": "ten-spots"}.items() if name in decks[2]]
            cards = tuple(0 if RANKS[card // 4] in lacks else int(decks[1]) for card in range(52))
            assert sum(cards) == int(decks[3])
            return cards
        groups = re.findall(r"(\d+) of (?:each of )?([^;.]+)", words)
        held = {name: int(count) for count, names in groups for name in names.split(", ")}
        names = RANKS if held.keys() <= set(RANKS) else [keys_for(card)[0] for card in range(52)]
        return tuple(held.get(name, 0) for name in names)

    def shoe(self):
        cards, cut = self.cards(), self.terms["Cut"]
        if not (suited := len(cards) == 52):
            cards = tuple((held + 3 - suit) // 4 for held in cards for suit in range(4))
        behind = 0 if "dealt to the end" in cut else int(re.search(r"(\d+) cards? behind the cut", cut)[1])
        burned = re.search(r"burns (\d+) cards? after the shuffle", self.terms["Shoe"])
        burn = "baccarat" if "shown at the burn" in self.terms["Shoe"] else int(burned[1]) if burned else 0
        removed = tuple(card for card in range(52) if "without" in self.terms["Shoe"] and not cards[card])
        return Shoe(cards, behind, "one more round" in cut, burn, suited, removed)

    def last_round(self):
        closes = re.search(r"closes after the first (\d+)? ?round", self.limits)
        return closes and int(closes[1] or 1)

    def rules(self, seats):
        words = self.terms["Rules"]
        natural, hands = (
            re.search(r"(?:which|natural) pays (\d+) to (\d+)", words),
            re.search(r"to (\d) hands", words),
        )
        totals = re.findall(r"(hard|soft) (\d+)(?: to (\d+))?", re.search(r"may double on (.*?),", words)[1])
        up_to = re.search(r"multiply the stake by up to (\d)", words)
        takes = "original" if "takes only the first bet" in words else "all"
        early = "ten" if "but an ace" in words else "any"
        charlie = re.search(r"hand of (\d) cards that has not bust wins", words)
        return BlackjackRules(
            seats=seats,
            hit_soft_17="hits soft 17" in words,
            double_on=tuple(Totals(int(low), int(high or low), kind == "soft") for kind, low, high in totals),
            double_after_split="not after a split" not in words,
            max_hands=int(hands[1]) if hands else 1,
            resplit_aces="aces too" in words,
            hit_split_aces="Split aces are played on" in words,
            late_surrender="Late surrender" in words or "there is late surrender" in words,
            early_surrender=early if "Early surrender" in words else None,
            charlie=charlie and int(charlie[1]),
            peek="does not peek" not in words,
            blackjack_pays=Fraction(int(natural[1]), int(natural[2])),
            free_bet="puts up a free bet" in words,
            push_22="22 pushes" in words,
            no_peek_loses="original and busted" if "takes bust stakes" in words else takes,
            ties="lose" if "dealer wins equal totals" in words else "push",
            blackjack_tie="wins" if "natural beats the dealer" in words else "push",
            twenty_one_wins="reaches 21 wins at once" in words,
            double_any_cards="any number of cards" in words,
            doubles=3 if "double three times" in words else 2 if "double twice" in words else 1,
            double_up_to=int(up_to[1]) if up_to else 2,
            double_ace_as_one="when it doubles counts 1" in words,
            rescue="may be rescued" in words,
            dealer_exposed="shows both cards" in words,
            bonuses=tuple(bonuses_in(words)),
            takes_free_bets="Take every free bet" in words,
            free_split_fives="split fives" in words,
        )

    def pays(self, bet_name):
        """Each outcome's name, and its net win on one unit."""
        words = self.terms.get("Pays") or self.terms[f"{bet_name} pays"]
        assert words.endswith("else loses.")
        return [(name, self.net(pay)) for name, pay in re.findall(r"<span>(.*?): <b>(.*?)</b></span>", words)]

    def net(self, pay):
        stake = dollars_after("(?:fixed at|for a stake of)", self.limits)
        if cap := dollars_after("cut to", pay):
            return cap / stake
        if odds := re.fullmatch(r"(\S+) to (\S+)", pay):
            return number(odds[1]) / number(odds[2])
        if pay.endswith("% of meter"):
            return number(pay.split("%")[0]) / 100 * dollars_after("stands at", self.limits) / stake - 1
        if pay.startswith("$"):
            return number(pay[1:]) / stake - 1
        return 0 if pay == "push" else -number(pay.removeprefix("loses").strip() or "1")


class PrintedCard:
    def __init__(self, html, part=0, aim=AIMS[0]):
        """`part` picks one bet of a shared scorecard, and `aim` one of two triggers."""
        self.table, self.aim = PrintedTerms(html), aim
        html = unescape(html)
        self.steps = re.findall(r"<li>(.*?)</li>", html)
        self.words = " ".join(self.steps)
        self.tags, self.starts = (self.strip(html, name, part) for name in ("Tags", "Starting tallies"))
        self.rows = [
            re.findall(r">([^<>]+)</t[hd]>", row) for row in re.findall(r'<tr><th scope="row".*', html)
        ]
        names = re.findall(r'class="card-part">(.*?)</p>', html)
        own = [f"{names[part]}, {aim}", names[part]] if names else [aim.capitalize(), "Threshold"]
        self.column = self.column_of(html, "depths", own)
        listed = self.column_of(html, "situations", [aim.capitalize(), "Trigger"])
        self.situations = {
            name: cells[listed] if listed else ""
            for row in re.findall(r"<tr><td><span>.*", html)
            for cells in [re.findall(r"<td>(.*?)</td>", row)]
            for name in re.findall(r"<span>(.*?)</span>", cells[0])
        }

    @staticmethod
    def column_of(html, table, headings):
        head = re.search(rf'class="{table}">.*?</thead>', html, re.DOTALL)
        printed = re.findall(r'"col">(.*?)</th>', head[0]) if head else []
        return next((printed.index(heading) for heading in headings if heading in printed), None)

    @staticmethod
    def strip(html, name, part):
        strips = re.findall(rf'aria-label="{name}">(.*?)</dl>', html, re.DOTALL)
        pairs = re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", strips[part]) if strips else []
        return {key: number(value) for key, value in pairs}

    def shuffle(self):
        assert "Start again at every shuffle" in self.words or "Keep no count" in self.words
        size = sum(self.table.cards())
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
        if re.search("lowe(r|st) tally from the highe", self.words):
            value = max(tallies) - min(tallies)
        if "r(r−1)" in self.words:
            pairs = sum(r * (r - 1) for r in tallies)
            value = sum(tallies) * (sum(tallies) - 1) / pairs if pairs else float("inf")
        if re.search("ivide by the (decks|number of cards .* multiply by 52)", self.words):
            value /= Fraction(self.unseen, 52)

        rule = next(step for step in self.steps if step.startswith("Bet when"))
        rule = rule.replace("the listed trigger", listed_trigger)
        if both := re.search(r" is (.*) for the most money, or (.*) for the least risk", rule):
            rule = both[1 + AIMS.index(self.aim)]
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

    def settles_war(self, first, up, main_result):
        """What one unit wins, where the hand then wins `main_result` for each unit on it."""
        pays = self.table.terms["Pays"]
        assert "first card outranks the up card. Aces are low, and a tie loses" in pays
        if first // 4 <= up // 4:
            return -1
        won = self.table.net(re.match(r"\S+ to \S+", pays)[0])
        listed = re.search(r"add the winnings.*?: (.*?)\. Otherwise collect", self.words)[1]
        cases = (map(ranks_in, case.split(" against ")) for case in listed.split("; "))
        adds = any(min(first // 4, 9) in firsts and min(up // 4, 9) in ups for firsts, ups in cases)
        return won + adds * won * main_result
