"""The static site. Of the engine it knows only `model`."""
