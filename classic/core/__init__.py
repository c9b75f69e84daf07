"""What every other folder shares: boxes, nodes, roles, the scene, neighbour search and errors."""
