"""The words of each language: their spelling, their pronunciation, and the translations of the text."""
