"""Score trees against truth, and lay the figures out as tables."""
