"""The JSON Schema of a bet file, for editors. It checks keys and types; only a build reads the phrases."""

import json

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import NullableSchema

from betverdict.betfile.schema import (
    FILE_FOR_GAME,
    BaccaratFile,
    BlackjackFile,
    CombinedFile,
    DrawFile,
    WagerFile,
)
from betverdict.betfile.shown import showable_cards


class _ForToml(GenerateJsonSchema):
    """TOML has no null."""

    def nullable_schema(self, schema: NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def bet_schema() -> str:
    files: TypeAdapter[object] = TypeAdapter(
        DrawFile | BaccaratFile | BlackjackFile | WagerFile | CombinedFile
    )
    schema = files.json_schema(schema_generator=_ForToml)
    for game, file in FILE_FOR_GAME.items():
        of_the_game = schema["$defs"][file.__name__]
        of_the_game["properties"]["game"] = {"const": game}
        of_the_game["properties"]["shown"]["items"] = {"enum": showable_cards(game)}
        of_the_game["dependentRequired"] = {"offered_when": ["shown"]}
    for key in ("shown", "offered_when", "jackpot"):
        del schema["$defs"][WagerFile.__name__]["properties"][key]
    for definition in schema["$defs"].values():
        for key in definition["properties"].values():
            key.pop("default", None)  # the real defaults depend on the game
    return (
        json.dumps({"$schema": _ForToml.schema_dialect, "title": "A betverdict bet file", **schema}, indent=1)
        + "\n"
    )
