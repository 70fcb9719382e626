"""A fight on the grid, under any rule set: the world, its orders, its events and the systems that all share."""
