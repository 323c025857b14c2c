"""The referee joins hearing to the game. It does no I/O, and its only clock is the count of samples."""
