"""The layout stage: faces, units, runs and panes, and the style of the screen. `page.Page` holds them all."""
