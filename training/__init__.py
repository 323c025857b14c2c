"""The recipe for the built-in model. It is not installed with the game."""
