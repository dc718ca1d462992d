"""What the engine finds out about a bet. It holds no prose from the file, so it can be cached by content."""

from fractions import Fraction
from typing import Literal, NamedTuple, get_args

from pydantic import Field

from betverdict.blackjack.model.chart import Chart
from betverdict.blackjack.model.findings import MainDetails, WagerPrice, WarDetails
from betverdict.blackjack.model.plan import PlanFindings
from betverdict.model.count_cards import CountCard
from betverdict.model.price import Price
from betverdict.model.record import Estimate, Record, optional
from betverdict.model.tags import Tag

DEFAULT_PRECISION = 0.02  # the share of itself to which a win is known, at 95%
BRIEF_PRECISION = 0.05
FINEST_PRECISION, ROUGHEST_PRECISION = 0.001, 0.5
SMALLEST_MEASURED_WIN = 0.05  # units per 100 rounds; a smaller win gets only the error that this one would
USUAL_MOST_SHOES = 200_000  # at the default precision
SHOE_STEP = 5_000
FEWEST_SHOES = 2  # one shoe gives no error
MOST_SHOES = 100_000_000

MOST_ERRORS_IN_A_GAP = 4  # between real payouts and EVs
MOST_LEFT_OUT = 0.01  # of the rounds; with more, a verdict cannot say that no count wins
MISSED_SHARE = 0.01  # of the cards, in the test of human error
NO_SHIFT = Estimate(value=0, error=0)  # in the main bet's edge

Player = Literal["count", "oracle"]
PLAYERS: tuple[Player, ...] = get_args(Player)


class Request(Record):
    """This is a number of shoes, or the precision from which one follows."""

    seed: int = 0
    shoes: int | None = None
    precision: float = DEFAULT_PRECISION
    purpose: Literal["replay", "longer look"] = "replay"  # each has shoes of its own
    brief: bool = False  # a third of the fitting shoes, no proof, and only counts that the table allows

    def briefly(self) -> "Request":
        """Returns the request for a bet's other pay tables and deck counts."""
        rougher = min(BRIEF_PRECISION, self.precision * BRIEF_PRECISION / DEFAULT_PRECISION)
        return self.model_copy(update={"brief": True, "precision": max(self.precision, rougher)})

    def in_full(self) -> "Request":
        """Undoes `briefly`."""
        was_rougher = self.brief and self.precision <= BRIEF_PRECISION
        finer = self.precision * DEFAULT_PRECISION / BRIEF_PRECISION if was_rougher else self.precision
        return self.model_copy(update={"brief": False, "precision": finer})


class Settings(Record):
    seed: int
    shoes: int
    brief: bool = Field(default=False, exclude_if=lambda brief: not brief)


class FormulaTerm(Record):
    """This is coefficient * prod(falling(left in group, power)) / falling(cards left, sum of the powers)."""

    coefficient: Fraction
    powers: dict[str, int]


class OracleSummary(Record):
    terms: int
    degree: int
    classes: tuple[str, ...]
    cards_needed: int
    formula: tuple[FormulaTerm, ...] | None  # EV + 1, where that is short


class Span(Record):
    """These are whole numbers from `low` to `high`. None is an open end."""

    low: int | None
    high: int | None


class Cell(Record):
    ev: Estimate
    share: Estimate  # of the rounds in its row


class TableRow(Record):
    cards_left: Span
    cells: tuple[Cell | None, ...]  # None: impossible, or too rare to measure
    positive: Estimate  # the share of the row's rounds that favour the player


class OracleTable(Record):
    statistic: Literal["cards", "running-count", "suit-squares", "pair-sum", "pair-chance"]
    group: str | None = None  # for "cards"
    tags: dict[str, Tag] | None = None  # for "running-count"
    start: Tag = Field(default=0, exclude_if=lambda start: not start)  # of that count
    columns: tuple[Span, ...]
    rows: tuple[TableRow, ...]


class Explained(Record):
    """These are shares of the EV's variance.

    The first four add up to 1; the last two overlap `second_order`.
    """

    ranks: Estimate
    suits: Estimate
    second_order: Estimate
    higher_order: Estimate
    suit_imbalance: Estimate
    pairs: Estimate


class Play(Record):
    """This is one strategy's result at the file's own cut. Units are gross, for a one-unit flat bet."""

    units_per_shoe: Estimate
    units_per_100: Estimate
    bets_per_shoe: Estimate
    bet_frequency: Estimate
    mean_edge: Estimate | None
    second_moment: float  # of one round's result, bet or not


class PayoutGap(Record):
    """These are real payouts less the EVs, on the rounds of a replay that were priced.

    It should be near zero.
    """

    rounds: int
    per_bet: Estimate


class Comparison(Record):
    """These are two counts on the same shoes."""

    other: int  # its index in `counts`
    difference: Estimate  # this count's units per 100 rounds, less the other's
    ratio: Estimate | None  # this count's win over the other's; None unless the other wins


class CountResult(Play):
    name: str
    title: str = ""  # what it is, in words; a given count's is its name
    system: str | None = None  # for a well-known count that we tried unasked, with a fitted trigger
    in_team: bool = Field(default=False, exclude_if=lambda in_team: not in_team)
    kind: str
    origin: Literal["fitted", "given"]
    level: int | None
    cards: tuple[CountCard | None, ...]  # one for each bet on offer; None where it is never made
    capture: Estimate | None
    fitting_capture: float | None  # by which every choice is made; None if even its trigger was given
    correlation: float | None  # of its tags with the effects of removal
    against_divided: Comparison | None  # for a count with no division: the best true count of no higher level
    against_given: Comparison | None  # and against the bet file's first true count
    against_fitted: Comparison | None  # for a given count: our best of its kind and no higher level


class Team(Play):
    """These are the counts that are each for their own situations, all kept at once."""

    capture: Estimate | None


class HumanError(Record):
    """This is the best count's capture when it is kept imperfectly."""

    half_decks: Estimate
    missed_cards: Estimate


class AtCut(NamedTuple):
    """This is one strategy's gross result at one cut, per round dealt.

    It is a tuple, to keep a Study small.
    """

    units_per_100: float
    error: float
    bet_frequency: float
    second_moment: float
    main_product: float  # the mean of its result times the result of one unit on the main bet
    together: float  # the part of the second moment that comes from making several bets on one round


class Cut(Record):
    cards_behind_cut: int
    rounds_per_shoe: float
    oracle_units_per_shoe: Estimate
    count_units_per_shoe: Estimate
    oracle: AtCut
    count: AtCut

    def per_100(self, player: Player) -> Estimate:
        per_shoe = self.count_units_per_shoe if player == "count" else self.oracle_units_per_shoe
        if per_shoe.exact is not None:  # every shoe then has the same number of rounds
            return per_shoe.times(100 / Fraction(self.rounds_per_shoe))
        return Estimate(value=self.of(player).units_per_100, error=self.of(player).error)

    def of(self, player: Player) -> AtCut:
        return self.count if player == "count" else self.oracle


class MainGame(Record):
    edge: Estimate
    second_moment: float


class PayChances(Record):
    """This is how one bet ends, on the rounds that it is made."""

    bet: int  # its place among the bets on offer
    bets_per_shoe: float  # on the fitting shoes
    pays: tuple[float, ...]
    chances: tuple[float, ...]


class LaterTrigger(Play):
    """This is the best count when it waits for a larger edge, which wins less with less risk."""

    cards: tuple[CountCard | None, ...]  # they differ from the count's own in their thresholds alone
    capture: Estimate | None
    pay_chances: tuple[PayChances, ...]
    by_cut: tuple[AtCut, ...]  # as `penetration`
    on_fitting_shoes: AtCut
    shallower: dict[int, AtCut] = Field(default_factory=dict)  # the same at the other `cuts_to_choose_at`

    def when_fitted(self, own_cut: int) -> dict[int, AtCut]:
        return {own_cut: self.on_fitting_shoes} | self.shallower


def cuts_to_choose_at(own: int, size: int) -> range:
    """A trigger is chosen for each of these cuts. The fitting shoes are dealt no deeper than the own."""
    return range(own, max(own + 1, size * 3 // 4), max(1, size // 16))


class Proof(Record):
    """No balanced tags of this level, on the ten values, win more on the fitting shoes than our count's."""

    level: int
    tried: int
    count: int  # ours, by its index in `counts`


class HiLoRow(Span):
    """These are the rounds at these Hi-Lo true counts, rounded down."""

    share: Estimate  # of the rounds on which the bet is offered
    ev: Estimate


class Replay(Record):
    """Steps 6 to 8 need only this."""

    settings: Settings
    enumerated: bool
    cards_behind_cut: int
    shuffled_after: int | None = optional()  # rounds, at a table with no cut
    rounds_per_shoe: float
    blind_units_per_shoe: Estimate
    blind_units_per_100: Estimate
    offered: Estimate  # the share of the rounds dealt on which the bet can be made
    left_out: Estimate  # the share on which it cannot, for too few cards are left to be sure of settling it
    least_cut_covered: int = 0  # with fewer cards behind the cut, too many rounds are left out
    payout_gaps: tuple[PayoutGap, ...]  # for each bet on offer; none when enumerated
    oracle: Play
    counts: tuple[CountResult, ...]
    best_count: str | None  # chosen on the fitting shoes; `penetration` follows it
    simplest_count: str | None = None  # the simplest worth keeping; it may be the best
    strongest_count: str | None = None  # whatever it takes to keep; it may be the best
    team: Team | None = None
    later_triggers: tuple[LaterTrigger, ...] = ()  # the steadiest is one of these, or the count's own
    fitting_own_cut: Cut | None = None  # the table's own cut, on the fitting shoes
    human_error: HumanError | None
    bet_by_bet: tuple[Play, ...]  # for several bets: the best count's result on each alone
    penetration: tuple[Cut, ...]
    fitting_cuts: tuple[Cut, ...]  # the same on the fitting shoes, for the cuts shallower than the own
    main_game: MainGame
    # What the main bet's house edge gains on the rounds that the best count bets.
    main_edge_shift: Estimate = NO_SHIFT

    @property
    def own_cut(self) -> Cut:
        return next(cut for cut in self.penetration if cut.cards_behind_cut == self.cards_behind_cut)

    def count_named(self, name: str | None) -> CountResult | None:
        return next((count for count in self.counts if count.name == name), None)


class Findings(Replay):
    """For several bets, the EV and the effects are those of one unit on each."""

    ev: float
    removal_effects: dict[str, float]
    pay_chances: tuple[PayChances, ...]  # for the best count or, with none, for perfect play
    oracle_pay_chances: tuple[PayChances, ...] = ()
    plans: tuple[PlanFindings, ...] = ()


class SingleFindings(Findings):
    ev_by_decks: dict[int, float]
    card_effects: dict[str, float]  # keyed as tags are, so that suits show where they matter
    table: OracleTable
    explained: Explained | None  # None when the EV never moves
    fitting_shoes: int | None  # None when the states were enumerated
    proofs: tuple[Proof, ...] = ()
    by_hi_lo: tuple[HiLoRow, ...] = ()  # for a blackjack side bet, on the fitting shoes


class StakeResult(Record):
    """This is a capped bet at one stake."""

    stake: float
    units_per_100: (
        Estimate  # gross, for the best count with its trigger set for this stake, or for perfect play
    )
    threshold: Tag | None  # that trigger, where the count has just one


class BetFindings(SingleFindings):
    by_stake: tuple[StakeResult, ...] = ()
    best_stake: float | None = None  # for the most dollars, chosen on the fitting shoes
    price: Price
    polynomial: OracleSummary
    exact_removal_effects: dict[str, Fraction] | None  # where the states were enumerated


class WagerFindings(SingleFindings):
    """The EV, the effects and the oracle are best play's. Counts and the table are basic strategy's."""

    price: WagerPrice
    exact_rounds: int  # how many of the replayed rounds were priced exactly
    chart: Chart
    main: MainDetails | None = None
    war: WarDetails | None = None
