"""The recipe of the acoustic network, which Vosk runs."""
