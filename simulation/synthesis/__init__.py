"""Synthetic sounds, for all that there are too few real recordings of."""
