"""Kaldi's binary file format, as far as an nnet3 model needs it."""

import struct

import numpy as np

from kakerlak.hearing.model.network import LARGEST_CODE, QUANTILE_BYTES

Field = bool | int | float | str | bytes | np.ndarray
# Components store the statistics of their training. This is a count of zero, as a double.
NO_COUNT = b"\x08" + struct.pack("<d", 0)
NO_VECTOR = np.zeros(0)
# A compressed matrix stores these quantiles of each column. Kaldi itself takes the quartiles, which wastes precision.
QUANTILES = (0, 0.04, 0.96, 1)


def serialised(*fields: Field) -> bytes:
    """Join the fields in Kaldi's binary form. Text stands for Kaldi's tokens, and bytes go in as they are."""
    return b"".join(_field(field) for field in fields)


def _field(field: Field) -> bytes:
    match field:
        case bool():
            return b"T" if field else b"F"
        case int():
            return b"\x04" + struct.pack("<i", field)
        case float():
            return b"\x04" + struct.pack("<f", field)
        case str():
            return field.encode() + b" "
        case bytes():
            return field
    return serialised("FV" if field.ndim == 1 else "FM", *field.shape) + field.astype("<f4").tobytes()


def compressed(matrix: np.ndarray) -> bytes:
    """Store each weight in one byte. In each column, half of the byte's values go to where most weights lie."""
    lowest, span = float(matrix.min()), float(np.ptp(matrix))
    shares = (np.quantile(matrix, QUANTILES, axis=0).T - lowest) / span
    steps = np.arange(len(QUANTILES))  # the codes of a column must all differ
    codes = (shares * (LARGEST_CODE - steps[-1])).round() + steps
    columns = [
        np.interp(column, lowest + its_codes * span / LARGEST_CODE, QUANTILE_BYTES)
        for column, its_codes in zip(matrix.T, codes, strict=True)
    ]
    head = serialised("CM") + struct.pack("<ffii", lowest, span, *matrix.shape)
    return head + codes.astype("<u2").tobytes() + np.round(columns).astype(np.uint8).tobytes()


def transition_model(units: int) -> bytes:
    """Give each unit one state. Unit u, counted from 0, is phone u + 1, and its self-loop is transition 2 u + 1."""

    def numbers(values: list[int]) -> bytes:
        return serialised(len(values)) + np.array(values, "<i4").tobytes()

    phones = list(range(1, units + 1))
    emitting_state = (0, 2, 0, 0.5, 1, 0.5)  # pdf class 0, and two transitions, each a state and a probability
    final_state = (-1, 0)  # no pdf class, and no transitions
    one_entry_of_two_states = (1, 2, *emitting_state, *final_state)
    topology = serialised(numbers(phones), numbers([-1] + [0] * units), *one_entry_of_two_states)
    triples = [number for phone in phones for number in (phone, 0, phone - 1)]
    return serialised(
        "<TransitionModel> <Topology>", topology, "</Topology> <Triples>", units, *triples,
        "</Triples> <LogProbs>", np.full(2 * units + 1, np.log(0.5)), "</LogProbs> </TransitionModel>",
    )  # fmt: skip


class Nnet:
    """Builds an nnet3 network. Each method adds a node that reads `source`, and returns that node's name."""

    def __init__(self, inputs: int) -> None:
        self.lines, self.components = [f"input-node name=input dim={inputs}"], list[bytes]()

    def next_name(self, kind: str) -> str:
        return f"{kind.lower()}{len(self.components)}"

    def add(self, kind: str, source: str, *fields: Field) -> str:
        name = self.next_name(kind)
        self.lines.append(f"component-node name={name} component={name} input={source}")
        self.components.append(serialised(f"<ComponentName> {name} <{kind}Component>", *fields, f"</{kind}Component>"))
        return name

    def first_dimension(self, source: str) -> str:
        self.lines.append(f"dim-range-node name={source}first input-node={source} dim-offset=0 dim=1")
        return f"{source}first"

    def affine(self, source: str, weight: np.ndarray, bias: np.ndarray, exact: bool = False) -> str:
        stored = weight if exact else compressed(weight)
        return self.add("FixedAffine", source, "<LinearParams>", stored, "<BiasParams>", bias)

    def nonlinear(self, kind: str, source: str, width: int) -> str:
        statistics = ("<ValueAvg>", NO_VECTOR, "<DerivAvg>", NO_VECTOR, "<Count>", NO_COUNT)
        return self.add(kind, source, "<Dim>", width, *statistics)

    def silu(self, source: str, width: int) -> str:
        both = f"Append({source}, {self.nonlinear('Sigmoid', source, width)})"
        return self.add("ElementwiseProduct", both, "<InputDim>", 2 * width, "<OutputDim>", width)

    def normalise(self, source: str, width: int) -> str:
        return self.add("Normalize", source, "<InputDim>", width, "<TargetRms>", 1.0, "<AddLogStddev>", False)

    def sum(self, one: str, other: str, width: int) -> str:
        return self.add("NoOp", f"Sum({one}, {other})", "<Dim>", width, "<BackpropScale>", 1.0)

    def attention(self, source: str, heads: int, size: int, back: int, ahead: int) -> str:
        return self.add(
            "RestrictedAttention", source, "<NumHeads>", heads, "<KeyDim>", size, "<ValueDim>", size,
            "<NumLeftInputs>", back, "<NumRightInputs>", ahead, "<TimeStride>", 2,
            "<NumLeftInputsRequired>", 0, "<NumRightInputsRequired>", ahead, "<OutputContext>", False,
            "<KeyScale>", size**-0.5, "<StatsCount>", NO_COUNT,
            "<EntropyStats>", NO_VECTOR, "<PosteriorStats>", np.zeros((0, 0)),
        )  # fmt: skip

    def model(self, output: str, priors: np.ndarray) -> bytes:
        """Give the whole of final.mdl. Kaldi works the contexts out again as it reads it."""
        lines = "\n".join(["", *self.lines, f"output-node name=output input={output} objective=linear", "", ""])
        return serialised(
            b"\0B", transition_model(len(priors)), "<Nnet3>", lines.encode(), "<NumComponents>", len(self.components),
            *self.components, "</Nnet3> <LeftContext>", 0, "<RightContext>", 0, "<Priors>", priors,
        )  # fmt: skip
