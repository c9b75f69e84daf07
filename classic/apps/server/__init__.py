"""An HTTP server: OmniParser's routes, and ours for trees, lookups and changes. It reads only request bodies."""
