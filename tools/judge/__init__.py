"""Score the engine on apps that were left out, by five folds; and with `--ship`, fit the judge to them all.

python -m tools.judge CORPUS/trees CORPUS/wide --drawn out/screens
"""
