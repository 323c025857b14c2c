"""The recipe of hearing's weights: what it fits in PyTorch is what the game runs in numpy."""

import shutil
from functools import partial

import numpy as np
import pytest

from kakerlak import paths
from kakerlak.errors import KakerlakError
from kakerlak.family.hearing import Hearing
from kakerlak.hearing import embedder, fitted, mel, spotter
from kakerlak.hearing.head import Head
from kakerlak.hearing.model.network import Network
from kakerlak.hearing.spotter import Shape, Span
from kakerlak.hearing.take import Take
from simulation import sounds

torch = pytest.importorskip("torch", reason="it needs the training requirements")
pytest.importorskip("pyworld", reason="it needs the training requirements")

from training.hearing import examples, features, heads, regression, steps, tasks  # noqa: E402
from training.hearing import spotter as fitting  # noqa: E402
from training.hearing.scenes import Event, Scene  # noqa: E402


def test_the_spotter_finds_the_same_sounds_block_by_block_as_in_training():
    model = paths.built_in_model()
    network = fitting.load(model)
    sound = sounds.in_a_room(sounds.said("gulerod"), 1.5, sounds.hum())
    pairs = mel.log_mel(sound)[:360].reshape(-1, 2, mel.BANDS)
    sounding = network(torch.from_numpy(fitting.inputs_of(pairs.reshape(1, -1, mel.BANDS))))[0][0, :, 0] > 0
    ours, found = spotter.Spotter(spotter.SpotterWeights.load(model)), []
    for position, pair in enumerate(pairs, 1):
        ours.push(pair, position)
        found.append(ours.sounding)
    assert found == sounding.tolist()
    assert 40 < sum(found) < 90


@pytest.mark.parametrize("name", heads.DESIGNS)
def test_a_head_gives_the_same_in_numpy_as_in_training(name):
    torch.manual_seed(0)
    head, rng = heads.Head(name).eval().requires_grad_(False), np.random.default_rng(0)
    batch = [rng.integers(-60, 60, (frames, 1312), np.int8) for frames in (9, 40, 21, 71, 33, 12, 13)]
    arrays = {key: each.numpy() for key, each in head.state_dict().items()}
    ours = Head(arrays | {"mean": 0, "scale": 1 / examples.STEPS_A_DEVIATION})
    hidden, theirs = [ours(each[:, head.design.reads].astype(np.float32)) for each in batch], head(batch)
    if head.design.outputs:
        assert np.array([ours.pooled(each) for each in hidden]) == pytest.approx(theirs[0].numpy(), abs=1e-3)
    if head.design.segment_size:
        segments = [ours.segments(each) for each in hidden]
        found = np.array([[np.mean(sound.match(word)) for word in segments] for sound in segments])
        assert found == pytest.approx(tasks.matches(theirs[-2:], theirs[-2:]).numpy(), abs=1e-3)


def test_many_takes_at_once_get_the_features_that_the_game_gives_each():
    network = Network(paths.built_in_model(), embedder.DEPTH)
    said = [mel.log_mel(sounds.in_a_room(sounds.said(text)))[45:] for text in ("gulerod", "chili", "svamp")]
    takes = [Take(frames[:length], None) for frames, length in zip(said, (70, 41, 70), strict=True)]
    found = dict(features.frame_features(network, takes))
    for number, take in enumerate(takes):
        wanted = embedder.frame_features(network, take)
        assert np.abs(found[number] - wanted)[:, 2 * mel.BANDS :].mean() < 0.02 * wanted[:, 2 * mel.BANDS :].std()


def test_a_false_start_has_an_end_of_its_own_and_the_whole_stammer_another():
    stammer = Event(Shape.STAMMER, 100, 160, -26, breaks=(110, 125))
    sounding, _, ended, since_end, since_start, _ = fitting.targets_of(Scene(None, [stammer]))
    assert np.flatnonzero(sounding).tolist() == [*range(100, 110), *range(125, 160)]
    positions = np.flatnonzero(ended) + 1
    assert set(positions - since_end[positions - 1]) == {110, 160}
    assert set(positions - 1 - spotter.KEY_DELAY_BLOCKS - since_start[positions - 1]) == {100}


def test_a_step_that_is_cached_is_not_run_again(tmp_path):
    assert steps.cached(tmp_path, {"first": partial(pow, 2, 3)}) == [8]
    assert steps.cached(tmp_path, {"first": partial(pow, 2, 4), "second": partial(pow, 3, 2)}) == [8, 9]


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
