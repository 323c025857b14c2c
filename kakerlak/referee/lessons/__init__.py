"""Lessons, which a referee is given in place of an ordinary game."""
