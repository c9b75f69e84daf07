"""A window's tree, published through the system's accessibility interface, for the screen reader that its user has.

    eyes -> view -> items -> publisher -> the system's adapter -> screen reader
                     ^                                              |
    hands <------ session <------ keys, and the reader's requests <-+

Only `systems` knows a platform.
"""
