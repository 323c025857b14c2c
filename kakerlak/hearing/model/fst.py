"""A weighted graph from the model's units to words, and the files that Vosk reads it from."""

import struct
from collections.abc import Sequence

from kakerlak.language.phones import UNITS

# Every path starts in this state.
START = 0
# Vosk scales a graph's costs by this in its results.
_VOSK_GRAPH_SCALE = 0.9
# An OpenFst file starts with this number.
_MAGIC = 2125659606
_Arc = tuple[int, int, float, int]  # transition, word, cost, next state


def _openfst(states: Sequence[Sequence[_Arc]], final: int) -> bytes:
    """OpenFst's binary vector format, with arcs sorted on their words."""
    expanded_mutable_sorted = 0x1 | 0x2 | 0x4000_0000
    kinds = struct.pack("<ii6si8s", _MAGIC, len(b"vector"), b"vector", len(b"standard"), b"standard")
    version, flags, unknown_arc_count = 2, 0, 0
    header = struct.pack("<iiQqqq", version, flags, expanded_mutable_sorted, START, len(states), unknown_arc_count)
    parts = [kinds, header]
    for state, arcs in enumerate(states):
        parts.append(struct.pack("<fq", 0 if state == final else float("inf"), len(arcs)))
        parts += [struct.pack("<iifi", *arc) for arc in sorted(arcs, key=lambda arc: arc[1])]
    return b"".join(parts)


class Fst:
    """Paths lead from `START` to `end`. An arc with a unit takes one frame of 20 ms; costs are in nats."""

    def __init__(self) -> None:
        self._states: list[list[_Arc]] = [[]]
        self._words = {"<eps>": 0}
        self.end = self.state()

    def state(self, *repeats: str) -> int:
        """A new state, in which these units may go on for any time."""
        self._states.append([])
        state = len(self._states) - 1
        for unit in repeats:
            self.arc(state, state, unit)
        return state

    def arc(self, source: int, target: int, unit: str = "", cost: float = 0, word: str = "<eps>") -> None:
        transition = 2 * UNITS.index(unit) + 1 if unit else 0
        number = self._words.setdefault(word, len(self._words))
        self._states[source].append((transition, number, cost / _VOSK_GRAPH_SCALE, target))

    def files(self) -> dict[str, bytes]:
        """What a model's graph folder holds. Gr.fst allows any word; a grammar takes its place at run time."""
        return {
            "HCLr.fst": _openfst(self._states, self.end),
            "Gr.fst": _openfst([[(number, number, 0, START) for number in self._words.values() if number]], START),
            "words.txt": "".join(f"{word} {number}\n" for word, number in self._words.items()).encode(),
            "disambig_tid.int": b"",
        }
