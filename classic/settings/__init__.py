"""Parameters, profiles and rule sets: what they are, and how they are found and checked."""
