"""The detect stage: a box for each element that is not plain text."""
