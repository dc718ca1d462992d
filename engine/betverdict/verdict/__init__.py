"""From findings to a verdict: money, checks against print, and labels. Nothing here loads numpy."""
