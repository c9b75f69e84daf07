"""Desktops under many window managers and themes, with the X server's frames as their truth."""
