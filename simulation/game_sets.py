"""The fixed games that the weighing is fitted on, and that the paired benchmark is made of."""

from pathlib import Path

from simulation.cache import Files, Step
from simulation.corpus.datasets import PACKAGES
from simulation.decoded import decoded
from simulation.examined import examined
from simulation.fixed_games import fixed_games
from simulation.synthesis import tts

# Each family has so many games of so many turns. Where each word has one recording, the games are short.
MEASURED = {
    "families": (24, 36), "children": (24, 36), "home": (12, 36), "strangers": (18, 10), "television": (6, 20),
    "regulars": (6, 30), "spliced": (18, 10), "synthetic": (18, 18), "suppressed": (4, 25),
    "heckled": (24, 36), "heckled strangers": (18, 24), "heckled regulars": (10, 36),
}  # fmt: skip
# These have any room, microphone and company, and are only fitted on.
VARIED = {"varied": (34, 26), "varied Danish": (48, 8), "varied synthetic": (18, 16), "Danish remarks": (24, 5)}
# A step has about this many turns, and so takes a minute or two.
TURNS_A_STEP = 450
FOLD = "without-half-{}"


def examined_steps(measuring: Files, families: dict[str, tuple[int, int]], model: Path, scale: float = 1) -> list[Step]:
    spotter, heads = Files(model, "am/*", "conf/*", "hearing/spotter.npz"), Files(model, "am/*", "hearing/*.npz")
    steps = []
    for name, (games, turns) in families.items():
        synthetic = Step(tts.own_words, PACKAGES) if "synthetic" in name else []
        numbers, size = range(max(2, round(games * scale))), TURNS_A_STEP // turns
        steps += [Step(fixed_games, measuring, synthetic, name, numbers[at:][:size], turns) for at in numbers[::size]]
    return [Step(examined, Step(decoded, games, spotter), heads) for games in steps]


def held_out(model: Path, half: int) -> Path:
    """The model's copy whose weighing was fitted without this half of the speakers, or else the model itself."""
    return fold if (fold := model / FOLD.format(half)).is_dir() else model
