"""Measurements of speed and fairness. Run one as `python -m benchmarks.NAME`."""
