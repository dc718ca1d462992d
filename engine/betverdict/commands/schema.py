"""`schema`."""

from betverdict.betfile.json_schema import bet_schema


def schema() -> None:
    """Print the JSON Schema of a bet file, for your editor."""
    print(bet_schema(), end="")
