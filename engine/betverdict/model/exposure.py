"""What a counter still wins under each setting of each of the house's levers. It reads no scenario."""

from betverdict.model.record import Estimate, Record


class Refit(Record):
    """This is a counter's gross win, in units a shoe."""

    fitted: Estimate  # on the fitting shoes, by which a setting is chosen
    fresh: Estimate


class Setting(Refit):
    """This is a quick estimate, for a counter who has retuned to this setting."""

    value: float  # the cards behind the cut, the last round, a pay or a stake


class DepthBand(Record):
    dealt_from: float  # a share of the shoe
    dealt_to: float
    bet_share: float  # of the offers in it


class Exposure(Record):
    """Settings run from the mildest to the strictest."""

    own_fitted: Estimate  # the win of the recommended count, or of a team's, as the table stands
    by_cut: tuple[Setting, ...]
    by_last_round: tuple[Setting, ...]
    share_open: tuple[float, ...]  # of the offers, for each last round
    by_pay: tuple[tuple[Setting, ...], ...]  # for each outcome of a lone bet
    by_stake: tuple[Setting, ...]  # where a cap makes the pays depend on it
    by_line: tuple[float, ...]  # each outcome's share of what makes a round worth a bet
    betting: tuple[DepthBand, ...]  # the recommended count's
