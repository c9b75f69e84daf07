"""The stages from pixels to a tree. Only `classic.engine.pipeline` knows their order."""
