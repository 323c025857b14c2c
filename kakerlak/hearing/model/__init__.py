"""All that has to do with Vosk: its models, the grammar, and the scores that it gives."""
