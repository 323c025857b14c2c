"""The microphone, the speaker, the voice, and sound files."""
