"""The mathematics: networks, backprop and training, in NumPy alone."""
