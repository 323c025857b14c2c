"""Real recordings, read from their sources and labelled."""
