"""Recorded games: keeping one on request, reading it back, judging it again, and cutting it into clips."""
