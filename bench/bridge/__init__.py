"""The bridge, as its user meets it."""
