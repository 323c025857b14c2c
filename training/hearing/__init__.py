"""Fits all that hearing needs besides the acoustic network. docs/training.md describes the steps."""
