"""The recipe of hearing's weights: what it fits in PyTorch is what the game runs in numpy."""

import shutil

import numpy as np
import pytest

from kakerlak import paths
from kakerlak.app.hearing import Hearing
from kakerlak.errors import KakerlakError
from kakerlak.hearing import embedder, fitted, mel, spotter
from kakerlak.hearing.spotter import Shape, Span
from tests import sounds

torch = pytest.importorskip("torch", reason="it needs the training requirements")
pytest.importorskip("pyworld", reason="it needs the training requirements")

from training.hearing import examples, heads, regression  # noqa: E402
from training.hearing import spotter as fitting  # noqa: E402
from training.hearing.scenes import Event  # noqa: E402


def test_the_spotter_finds_the_same_sounds_block_by_block_as_in_training():
    model, network = paths.built_in_model(), fitting.Network().eval()
    arrays = fitted.load(model, spotter.NAME, spotter.FEATURES)
    network.load_state_dict({name: torch.from_numpy(each) for name, each in arrays.items()})
    sound = sounds.in_a_room(sounds.said("gulerod"), 1.5, sounds.hum())
    pairs = mel.log_mel(sound)[:360].reshape(-1, 2, mel.BANDS)
    sounding = network(torch.from_numpy(fitting.inputs_of(pairs.reshape(1, -1, mel.BANDS))))[0][0, :, 0] > 0
    ours, found = spotter.Spotter(spotter.SpotterWeights.load(model)), []
    for position, pair in enumerate(pairs, 1):
        ours.push(pair, position)
        found.append(ours.sounding)
    assert found == sounding.tolist()
    assert 40 < sum(found) < 90


@pytest.mark.parametrize("name", embedder.READS)
def test_a_head_gives_the_same_in_numpy_as_in_training(name):
    torch.manual_seed(0)
    head, rng = heads.Head(name).eval().requires_grad_(False), np.random.default_rng(0)
    batch = [examples.Example(rng.integers(-60, 60, (frames, 1312), np.int8), None) for frames in (9, 40, 21, 33)]
    arrays = {key: each.numpy() for key, each in head.state_dict().items()}
    ours = embedder.Head(arrays | {"mean": 0, "scale": 1 / examples.STEPS_A_DEVIATION})
    found = [ours(each.features[:, head.reads].astype(np.float32)) for each in batch]
    assert np.array(found) == pytest.approx(head(batch).numpy(), abs=1e-3)


@pytest.mark.parametrize(
    ("span", "classes", "hides_a_call"),
    [
        ((40, 70), ("word",), False),
        ((40, 50), ("part",), False),
        ((10, 70), ("hesitant",), False),
        ((100, 200), ("talk",), True),
        ((300, 320), ("talk", "noise"), False),
    ],
)
def test_a_span_is_labelled_by_what_is_in_it(span, classes, hides_a_call):
    made = [(Shape.FILLER, 10, 30), (Shape.WORD, 40, 70), (Shape.TALK, 100, 200), (Shape.SLURP, 120, 140)]
    label = examples.label_of(Span(*span), [Event(*each, dbfs=-26) for each in made])
    assert (label.classes, label.hides_a_call) == (classes, hides_a_call)


def test_the_regression_finds_the_weight_that_made_its_data():
    rng = np.random.default_rng(0)
    values = rng.normal(size=3000)
    came_true = rng.random(len(values)) < 1 / (1 + np.exp(-2 * values))
    choices = [
        regression.Choice([{}, {"group": {"term": value}}], [not true, true])
        for value, true in zip(values, came_true, strict=True)
    ]
    assert regression.fit(choices, lambda _: 0.1)["group"]["term"] == pytest.approx(2, abs=0.2)


def test_weights_that_were_fitted_on_other_features_are_refused(hearing, tmp_path):
    model = shutil.copytree(paths.built_in_model(), tmp_path / "model")
    fitted.save(model, spotter.NAME, "other features", fitted.load(model, spotter.NAME, spotter.FEATURES))
    with pytest.raises(KakerlakError, match="damaged"):
        Hearing(hearing.vocabulary, model).load()
