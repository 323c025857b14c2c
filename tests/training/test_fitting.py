"""The recipe of hearing's weights: what it fits in PyTorch is what the game runs in numpy."""

import shutil

import numpy as np
import pytest

from kakerlak import paths
from kakerlak.errors import KakerlakError
from kakerlak.family.hearing import Hearing
from kakerlak.game.cards import Call
from kakerlak.hearing import fitted, kinds, mel, spotter
from kakerlak.hearing.head import Head
from kakerlak.hearing.shapes import Shape
from kakerlak.hearing.weights import Weights
from simulation import sounds

torch = pytest.importorskip("torch", reason="it needs the training requirements")
# An optimiser imports this when it is first made. It loads an LLVM, which crashes once a window has loaded Mesa's.
pytest.importorskip("torch._dynamo")
pytest.importorskip("pyworld", reason="it needs the training requirements")

from simulation.truth import truth_of  # noqa: E402
from simulation.turns import Made  # noqa: E402
from training import loop  # noqa: E402
from training.hearing import examples, heads, regression, tasks  # noqa: E402
from training.hearing import spotter as fitting  # noqa: E402
from training.hearing.scenes import Scene  # noqa: E402


def made(shape, first_block, end_block, **truth):
    return Made(shape, first_block / 50, end_block / 50, 0, **truth)


def test_the_spotter_finds_the_same_sounds_block_by_block_as_in_training():
    model = paths.built_in_model()
    network = fitting.network_of(fitted.load(model, spotter.NAME, spotter.FEATURES))
    sound = sounds.in_a_room(sounds.said("gulerod"), 1.5, sounds.hum())
    pairs = mel.log_mel(sound)[:360].reshape(-1, 2, mel.BANDS)
    sounding = network(torch.from_numpy(fitting.inputs_of(pairs.reshape(1, -1, mel.BANDS))))[0][0, :, 0] > 0
    ours, found = spotter.Spotter(spotter.SpotterWeights.load(model)), []
    for position, pair in enumerate(pairs, 1):
        ours.push(pair, position)
        found.append(ours.sounding)
    assert found == sounding.tolist()
    assert 40 < sum(found) < 90


@pytest.mark.parametrize("name", [name for name in heads.DESIGNS if name != "spectrogram"])
def test_a_head_gives_the_same_in_numpy_as_in_training(name):
    torch.manual_seed(0)
    head, rng = heads.Head(name).eval().requires_grad_(False), np.random.default_rng(0)
    batch = [rng.integers(-60, 60, (frames, head.design.reads.stop), np.int8) for frames in (9, 40, 21, 71, 33, 12, 13)]
    arrays = {key: each.numpy() for key, each in head.state_dict().items()}
    ours = Head(arrays)
    hidden, theirs = [ours(each[:, head.design.reads] / examples.STEPS_A_DEVIATION) for each in batch], head(batch)
    if head.design.outputs:
        assert np.array([ours.pooled(each) for each in hidden]) == pytest.approx(theirs[0].numpy(), abs=1e-3)
    if head.design.segment_size:
        segments = [ours.segments(each) for each in hidden]
        found = np.array([[np.mean(sound.match(word)) for word in segments] for sound in segments])
        assert found == pytest.approx(tasks.matches(theirs[-2:], theirs[-2:]).numpy(), abs=1e-3)


def test_the_spectrogram_head_gives_the_same_in_numpy_as_in_training():
    torch.manual_seed(0)
    head, rng = heads.SpectrogramHead().eval().requires_grad_(False), np.random.default_rng(0)
    head.bands.normal_()
    batch = [kinds.spectrogram(rng.normal(17, 3, (frames, mel.BANDS)), 10) for frames in (18, 80, 42, 142, 66, 24, 26)]
    ours = kinds.SpectrogramHead({key: each.numpy() for key, each in head.state_dict().items()})
    assert np.array([ours.pooled(ours(each)) for each in batch]) == pytest.approx(head(batch)[0].numpy(), abs=1e-3)


def test_a_false_start_has_an_end_of_its_own_and_the_whole_stammer_another():
    stammer = [made(*each, fumble=(Shape.STAMMER, 2.0)) for each in ((Shape.STAMMER, 100, 110), (Shape.WORD, 125, 160))]
    sounding, _, ended, since_end, since_start, _ = fitting.targets_of(Scene(None, stammer, [0]))
    assert np.flatnonzero(sounding).tolist() == [*range(100, 110), *range(125, 160)]
    positions = np.flatnonzero(ended) + 1
    assert set(positions - since_end[positions - 1]) == {110, 160}
    assert set(positions - 1 - spotter.KEY_DELAY_BLOCKS - since_start[positions - 1]) == {100}


@pytest.mark.parametrize(
    ("span", "classes", "start", "hides_a_call"),
    [
        ((40, 70), ("word",), "filler", False),
        ((40, 50), ("part",), "filler", False),
        ((10, 70), ("word",), "filler", False),
        ((10, 30), ("filler",), None, False),
        ((100, 200), ("talk",), "clean", True),
        ((300, 320), ("talk", "noise"), "clean", False),
    ],
)
def test_a_span_is_labelled_by_what_is_in_it(span, classes, start, hides_a_call):
    call = made(Shape.WORD, 40, 70, call=Call.SVAMP, fumble=(Shape.FILLER, 0.2))
    others = [made(Shape.TALK, 100, 200), made(Shape.SLURP, 120, 140, call=Call.SLURP)]
    truth = truth_of(*span, [made(Shape.FILLER, 10, 30), call, *others])
    assert (truth.classes, truth.start, truth.hides_a_call) == (classes, start, hides_a_call)


def test_training_reports_its_loss_on_new_voices_and_goes_on_from_its_checkpoint(tmp_path, capsys):
    def run(steps):
        torch.manual_seed(0)
        network = torch.nn.Linear(1, 1, bias=False)

        def losses(_=None):
            return {"error": (network(torch.ones(1)) - 3).square().sum()}

        optimisers = [torch.optim.SGD(network.parameters())]
        taken = loop.train(network, optimisers, losses, lambda: [losses()], [0.4] * 20, tmp_path / "a.pt")
        return [step for _, step in zip(range(steps), taken, strict=False)], network.weight.item()

    assert run(7)[0] == [1, 2, 3, 4, 5, 6, 7]
    assert run(99) == (list(range(7, 21)), pytest.approx(3, abs=0.02))
    assert "new voices {'error': 0.0}" in capsys.readouterr().out.splitlines()[-1]


def test_a_term_without_a_weight_is_an_error():
    weights = Weights("", {"group": {"known": 2.0}})
    assert weights.score({"group": {"known": 3}}) == 6
    with pytest.raises(KeyError, match="unknown"):
        weights.score({"group": {"unknown": 3}})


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
