"""Drive an app from its pixels: locators, actions and assertions. Nothing else in the package moves the pointer."""
