"""One module for each command; each defines `command`, and imports heavy packages only when it runs."""
