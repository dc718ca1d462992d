"""Plain data and the arithmetic on it. Nothing here loads numpy or numba."""
