"""The bookkeeping of the benchmarks of speed. Nothing here is timed."""

import pytest

from benchmarks import speed
from benchmarks.timing import Figures, Utterance
from simulation import sounds
from simulation.recordings import Recordings, parser

SAID = [Utterance("hat", 1.0, 1.5), Utterance(None, 4.0, 4.5), Utterance("hat", 7.0, 7.5), Utterance("sol", 9.0, 9.5)]


def test_only_a_word_that_is_right_at_its_first_verdict_is_timed():
    verdicts = {1.75: "right", 4.6: "right", 7.6: "unsure", 7.9: "right", 9.4: "right"}
    events = [{"event": "verdict", "at": at, "verdict": verdict} for at, verdict in verdicts.items()]
    events += [{"event": "card", "at": at} for at in (0.0, 2.0, 5.0, 8.0)]
    figures = Figures()
    figures.add_game(SAID, events, clock="at")
    assert (figures.words, figures.lags, figures.next_cards) == (3, pytest.approx([0.25, -0.1]), [0.5])


def test_the_baseline_is_timed_by_its_answer_with_that_word():
    answers = {3.0: "hat", 6.0: "[unk]", 7.2: "hat", 11.5: "hat sol"}
    figures = Figures()
    figures.add_baseline(SAID, [{"event": "heard", "at": at, "text": text} for at, text in answers.items()], clock="at")
    assert (figures.words, figures.lags) == (3, [1.5, 2.0])


def test_a_folder_without_recordings_is_refused_with_the_cure(tmp_path, capsys):
    with pytest.raises(SystemExit):
        parser(None).parse_args([str(tmp_path)])
    assert "benchmarks.fetch" in capsys.readouterr().err


def test_both_programs_answer_the_words_of_a_piped_game(tmp_path):
    kinds = dict.fromkeys(("banan", "kartoffel", "citron", "rosiner"), "word") | {"slurp": "slurp", "mmm": "mmm"}
    rows = ["path,kind,text,speaker"]
    for text, kind in kinds.items():
        sounds.saved(tmp_path / f"{text}.wav", sounds.in_a_room(sounds.said(text), dbfs=-70))
        rows.append(f"{text}.wav,{kind},{text},espeak")
    (tmp_path / "manifest.csv").write_text("\n".join(rows))
    ours, baseline = speed.measure(Recordings(tmp_path), games=1, turns=3)
    assert len(ours.lags) == len(ours.next_cards) == ours.words == baseline.words > 0
    assert len(baseline.lags) > 0
