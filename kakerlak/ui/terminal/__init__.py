"""The game and the guides in a terminal."""
