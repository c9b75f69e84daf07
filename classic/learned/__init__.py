"""Stages that run a user's model. Nothing here is imported until a flag names it."""
