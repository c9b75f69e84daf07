"""What people and agents run on top of the engine."""
