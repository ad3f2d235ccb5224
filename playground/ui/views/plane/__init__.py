"""The plane: the points, and what the network makes of the space around them."""
