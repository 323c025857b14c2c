"""kakerlak check"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from kakerlak.cli.options import Insatiable, Json, Lang, Strict, notify, vocabulary
from kakerlak.errors import KakerlakError, Message
from kakerlak.game.rules import Ruling, Variant
from kakerlak.game.typed import judge_typed
from kakerlak.recordings.report import print_json

# A typed game is read whole, so that a bad line is named before anything is printed.
LARGEST_BYTES = 10_000_000


def check(
    file: Annotated[Path, Argument(metavar="FILE", help="A line is CARD CALL; # starts a comment.")],
    strict: Strict = False,
    insatiable: Insatiable = False,
    lang: Lang = "da",
    json: Json = False,
) -> None:
    """Judge a typed game."""
    words = {word.text.lower(): (word.call, word.name) for word in vocabulary(lang, insatiable, None).words}
    with file.open("rb") as stream:
        content = stream.read(LARGEST_BYTES + 1)
    if len(content) > LARGEST_BYTES:
        raise KakerlakError(
            "{file} is larger than {most} MB: split it into smaller files.", file=file, most=LARGEST_BYTES // 10**6
        )
    try:
        turns = list(judge_typed(content.decode("utf-8-sig").splitlines(), Variant(strict, insatiable), words))
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        cause = Message("line {number} is not UTF-8 text: save the file as UTF-8.", number=number)
        raise KakerlakError("{file}: {cause}", file=file, cause=cause) from error
    except KakerlakError as error:
        raise KakerlakError("{file}: {cause}", file=file, cause=error.message) from error
    if not turns:
        notify(Message("{file} has no turns: write a card and a call on each line, like `svamp chili`.", file=file))
    for turn in turns:
        calls = turn.expected.calls
        if json:
            print_json({"line": turn.line, "card": turn.card, "call": turn.call, "right": turn.ruling == Ruling.RIGHT,
                        "expected": calls, "verdict": turn.ruling, "why": turn.expected.why})  # fmt: skip
        else:
            print(
                f"{turn.line:4}  {turn.card:15} {turn.call:11} {turn.ruling}: {' '.join(calls)} ({turn.expected.why})"
            )
