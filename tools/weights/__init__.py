"""Fit the weight of each reason of each rule to labelled screens."""
