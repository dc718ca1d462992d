"""One table of keys in a file."""

from pydantic import BaseModel, ConfigDict

from betverdict.errors import InputError


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True, defer_build=True)

    def require_one_of(self, *keys: str) -> None:
        given = [key for key in keys if getattr(self, key) is not None]
        if len(given) != 1:
            found = f"has {' and '.join(given)}; keep one" if given else f"needs {' or '.join(keys)}"
            raise InputError(found)
