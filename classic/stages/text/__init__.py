"""The text stage: find lines in the ink, read them, and leave the rest as glyphs."""
