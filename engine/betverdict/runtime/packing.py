"""Text as compressed bytes."""

import json
import zlib


def packed(text: str, level: int = zlib.Z_BEST_SPEED) -> bytes:
    return zlib.compress(text.encode(), level)


def packed_to_publish(data: object) -> bytes:
    """Returns the data packed as `site_src/js/data.js` reads it.

    Many hosts do not compress JSON, which is thrice the size.
    """
    return packed(json.dumps(data, separators=(",", ":"), ensure_ascii=False), zlib.Z_DEFAULT_COMPRESSION)


def unpacked(content: bytes) -> str:
    return zlib.decompress(content).decode()
