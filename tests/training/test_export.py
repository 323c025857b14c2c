import numpy as np
import pytest

from kakerlak.audio.sound import at_level
from kakerlak.hearing import mel
from kakerlak.hearing.model.fst import START, Fst
from kakerlak.hearing.model.network import Network as NumpyNetwork
from kakerlak.hearing.model.recogniser import DECODING_DBFS, Recogniser, load_model
from kakerlak.language.phones import UNITS
from simulation import sounds

torch = pytest.importorskip("torch", reason="it needs the training requirements")


PRIORS = np.linspace(0.5, 1, len(UNITS))


@pytest.fixture
def network(tmp_path):
    from training.acoustic.export import export
    from training.acoustic.network import Network, Shape

    torch.manual_seed(0)
    network = Network(Shape(width=16, heads=2, layers=2, back=5, ahead=2)).eval().requires_grad_(False)
    for name, weight in network.named_parameters():
        if not name.startswith("bands"):
            weight += 0.15 * torch.randn_like(weight)
    export(network, PRIORS, tmp_path)
    return network


def test_numpy_reads_back_what_pytorch_exported(network, tmp_path):
    features = mel.log_mel(at_level(sounds.in_a_room(sounds.said("gulerod")), DECODING_DBFS))
    ours, theirs = NumpyNetwork(tmp_path, depth=2).probabilities(features), network(torch.from_numpy(features)[None])[0]
    assert np.log(ours) == pytest.approx(theirs.numpy(), abs=0.1)  # The weights are rounded to 8 bits.


def test_vosk_and_pytorch_agree_on_a_very_small_model(network, tmp_path):
    graph = Fst()
    for word, units in {"any": UNITS, "even": UNITS[::2], "odd": UNITS[1::2]}.items():
        graph.arc(START, loop := graph.state(*units), word=word)
        graph.arc(loop, graph.end)
    (tmp_path / "graph").mkdir()
    for name, content in graph.files().items():
        (tmp_path / "graph" / name).write_bytes(content)
    model, differences, scores = load_model(tmp_path), [], []
    for text in ("svamp", "en stor gulerod", "chili"):
        sound = sounds.in_a_room(sounds.said(text))[6400:-9600]
        features = mel.log_mel(at_level(sound, DECODING_DBFS))
        padded = torch.from_numpy(np.pad(features, ((0, 20), (0, 0)), "edge"))  # as Kaldi pads the end
        ours = network(padded[None])[0, : (len(features) + 1) // 2].numpy() - np.log(PRIORS)
        for word, units in {"any": ours, "even": ours[:, ::2], "odd": ours[:, 1::2]}.items():
            scores.append(Recogniser(model, [word]).scores(sound)[word,])
            differences.append(scores[-1] - units.max(axis=1).sum())
    assert np.ptp(differences) < 0.3  # all that differs is the grammar's cost, and the weights' rounding
    assert np.ptp(scores) > 20
