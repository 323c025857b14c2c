"""A game or a guide at a real microphone: the thread that listens, and where its news goes."""
