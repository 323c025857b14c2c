"""The sounds that may be trained on: real recordings from their sources, and the list of all datasets."""
