"""Measuring and teaching the engine: data sets, evaluation, tuning and recording."""
