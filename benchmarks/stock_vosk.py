"""The baseline: the usual loop around Vosk, with blocks of half a second and Vosk's own end-pointing.

It imports nothing of kakerlak's, so that its memory and its time to start are its own.
"""

import argparse
import json
import queue
import sys
from collections.abc import Iterator

import vosk

# Samples a second, which is the model's rate.
RATE = 16_000
# Vosk's microphone example reads this many samples at a time.
BLOCK_SAMPLES = 8000
# A sample is a 16-bit integer.
SAMPLE_BYTES = 2


def _print_event(event: str, **fields: object) -> None:
    print(json.dumps({"event": event, **fields}), flush=True)


def _piped_blocks() -> Iterator[bytes]:
    _print_event("ready")
    yield from iter(lambda: sys.stdin.buffer.read(BLOCK_SAMPLES * SAMPLE_BYTES), b"")


def _microphone_blocks() -> Iterator[bytes]:
    import sounddevice  # only here, since it needs PortAudio

    blocks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    with sounddevice.RawInputStream(
        RATE, BLOCK_SAMPLES, channels=1, dtype="int16", callback=lambda block, *_: blocks.put(bytes(block))
    ):
        _print_event("ready")
        while True:
            yield blocks.get()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pipe", action="store_true", help="read raw samples from standard input")
    parser.add_argument("model")
    parser.add_argument("phrases", nargs="+")
    arguments = parser.parse_args()
    vosk.SetLogLevel(-1)
    phrases = json.dumps(arguments.phrases, ensure_ascii=False)
    recogniser = vosk.KaldiRecognizer(vosk.Model(arguments.model), RATE, phrases)
    for count, block in enumerate(_piped_blocks() if arguments.pipe else _microphone_blocks(), 1):
        seconds = count * BLOCK_SAMPLES / RATE
        if recogniser.AcceptWaveform(block):
            _print_event("heard", at=seconds, text=json.loads(recogniser.Result())["text"])
        else:
            recogniser.PartialResult()
        _print_event("clock", at=seconds)


if __name__ == "__main__":
    main()
