"""The parts of a turn: its states, its waits, its showing of a card, and its entry in the log."""
