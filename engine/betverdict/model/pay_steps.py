"""The pays that a table is likely to print."""

from fractions import Fraction

ROUND_PAYS = tuple(
    map(
        Fraction,
        (
            *(*range(1, 11), 12, 15, *range(20, 51, 5), 60, 75, 100, 125, 150),
            *(200, 250, 300, 400, 500, 750, 1000, 1500, 2000, 2500, 5000),
        ),
    )
)
_SMALL_PAYS = tuple(
    map(Fraction, ("0.25", "0.5", "0.75", "0.8", "0.9", "0.95", "1.2", "1.5", "2.5", "3.5", "4.5"))
)
_EVERY_WHOLE_UP_TO = 50


def lower_pays(pays: Fraction, least: Fraction) -> list[Fraction]:
    """Returns pays from the mildest cut down to `least`. A large pay moves by about a twentieth at most."""
    twentieths = (Fraction(round(pays * share / 20)) for share in range(1, 20) if pays > _EVERY_WHOLE_UP_TO)
    wholes = map(Fraction, range(1, _EVERY_WHOLE_UP_TO) if pays <= _EVERY_WHOLE_UP_TO else ())
    steps = {*ROUND_PAYS, *_SMALL_PAYS, *wholes, *twentieths}
    return sorted((each for each in steps if least <= each < pays), reverse=True)
