"""Train the network behind `--classifier net`: `python -m tools.net FOLDER...`."""
