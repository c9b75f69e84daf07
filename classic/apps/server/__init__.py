"""An HTTP server: OmniParser's two routes, and one for our own tree. It reads nothing but request bodies."""
