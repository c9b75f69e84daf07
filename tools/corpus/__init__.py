"""Labelled screens of the Debian packages in manifest.toml, for fitting the judge and the network.

    python -m tools.corpus FOLDER [APP or TOOLKIT ...]

Nothing is installed: the packages are unpacked into a cache, which a sandbox lays over the system. There each app has
no network, a throw-away home, and nothing else to write to. An app whose folder exists is not recorded again.
It needs Debian 12 with bubblewrap, Linux 5.11 or later, and the extra `dev`.
"""
