"""A site's own colour, and the two pictures that are made from it."""

import io
from colorsys import hls_to_rgb, rgb_to_hls

USUAL_ACCENT = "#14573e"

# The darkest ground that a link stands on in the light scheme, and the lightest in the dark one.
_GROUNDS = {"light": "#f3f0e7", "dark": "#292b26"}
_LEAST_CONTRAST = 4.6  # WCAG asks 4.5 of text
_PREVIEW_SIZE = 1200, 630


def _rgb(colour: str) -> tuple[float, ...]:
    return tuple(part / 255 for part in bytes.fromhex(colour[1:]))


def _luminance(colour: str) -> float:
    linear = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in _rgb(colour))
    return sum(part * weight for part, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


def contrast(one: str, other: str) -> float:
    dark, light = sorted(map(_luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def readable(accent: str, scheme: str) -> str:
    """Returns a colour that is as near to the accent as can be read, by its lightness alone."""
    (hue, lightness, saturation), end = rgb_to_hls(*_rgb(accent)), float(scheme == "dark")
    shades = (hls_to_rgb(hue, lightness + (end - lightness) * step / 100, saturation) for step in range(101))
    colours = ("#" + bytes(round(255 * part) for part in shade).hex() for shade in shades)
    return next(each for each in colours if contrast(each, _GROUNDS[scheme]) >= _LEAST_CONTRAST)


def favicon(accent: str) -> bytes:
    """Returns a card with a plus on it."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="6" '
        f'fill="{accent}"/><rect x="8" y="5" width="16" height="22" rx="2" fill="#fffdf6"/>'
        '<path d="M11 16h10M16 11v10" stroke="#211f1b" stroke-width="3"/></svg>'
    ).encode()


def preview_image(accent: str) -> bytes:
    """Returns three cards with their tags.

    A preview prints the page's title itself, in fonts that we lack.
    """
    from PIL import Image, ImageDraw, ImageFont

    image, font = Image.new("RGB", _PREVIEW_SIZE, accent), ImageFont.load_default(130)
    pen, (width, height) = ImageDraw.Draw(image), _PREVIEW_SIZE
    for place, tag in enumerate(("+1", "0", "-1"), start=-1):
        x, y = width / 2 + 310 * place, height / 2
        pen.rounded_rectangle((x - 130, y - 182, x + 130, y + 182), 22, "#fffdf6", "#211f1b", width=3)
        pen.text((x, y), tag, "#211f1b", font, anchor="mm")
    image.save(png := io.BytesIO(), "PNG")
    return png.getvalue()
