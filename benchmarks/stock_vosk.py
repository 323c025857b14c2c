"""The baseline: the usual loop around Vosk, with blocks of half a second and Vosk's own end-pointing.

It imports nothing of kakerlak's, so that its memory and its time to start are its own.
"""

import itertools
import json
import sys

import vosk

RATE, BLOCK_SAMPLES = 16_000, 8000


def main(source: str, model: str, *phrases: str) -> None:
    """The source is "pipe" for raw samples of 16 bits on standard input, or else "microphone"."""
    vosk.SetLogLevel(-1)
    recogniser = vosk.KaldiRecognizer(vosk.Model(model), RATE, json.dumps(phrases, ensure_ascii=False))
    if source == "microphone":
        import sounddevice  # only here, since it needs PortAudio

        (stream := sounddevice.RawInputStream(RATE, BLOCK_SAMPLES, channels=1, dtype="int16")).start()
    print(json.dumps({"event": "ready"}), flush=True)
    for count in itertools.count(1):
        block = sys.stdin.buffer.read(2 * BLOCK_SAMPLES) if source == "pipe" else bytes(stream.read(BLOCK_SAMPLES)[0])
        if not block:
            return
        has_ended = recogniser.AcceptWaveform(block)
        result = json.loads(recogniser.Result() if has_ended else recogniser.PartialResult())
        event = {"event": "heard" if has_ended else "clock", "at": count * BLOCK_SAMPLES / RATE}
        print(json.dumps(event | result), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
