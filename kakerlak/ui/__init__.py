"""The displays: the window, the terminal, and the keys that they share."""
