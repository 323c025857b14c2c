import pytest

from tests.support.cli import kakerlak


@pytest.fixture
def check(tmp_path):
    def run(content, *flags):
        (path := tmp_path / "game.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
        return kakerlak("check", path, "--json", *flags)

    return run


def test_files_as_people_save_them(check):
    turns = check("\ufeffSvamp\tSVAMP\r\n\r\n  # en kommentar\r\nsvamp\u00a0 Chili # løgn\r\n").lines
    assert [(turn["line"], turn["call"], turn["right"]) for turn in turns] == [(1, "svamp", True), (4, "chili", True)]


@pytest.mark.parametrize("line", [b"svamp", b"tomat svamp", b"svamp svamp svamp", b"porre l\xf8g", b"# l\xf8gn"])
def test_it_names_the_line_that_it_cannot_read(check, line):
    result = check(b"svamp svamp\n" + line)
    assert result.refused("line 2")
    assert not result.out


@pytest.mark.parametrize("content", ["", "\ufeff\n# nothing yet\n"])
def test_a_file_with_no_turns_says_so(check, content):
    result = check(content)
    assert (result.status, result.out, "has no turns" in result.err) == (0, "", True)


def test_a_huge_file_and_a_missing_one_are_refused(check, tmp_path):
    assert check(b"#" * 11_000_000).refused("10 MB")
    assert kakerlak("check", tmp_path / "none.txt").refused("none.txt")


@pytest.mark.parametrize(
    ("flags", "verdicts"),
    [
        ([], ["unsure", "right", "unsure", "fault"]),
        (["--insatiable"], ["right", "right", "right", "fault"]),
        (["--insatiable", "--strict"], ["right", "right", "fault", "fault"]),
    ],
)
def test_second_names(check, flags, verdicts):
    turns = check("svamp champignon\nporre porre\nsvamp champignon\nchili tomat", *flags).lines
    assert [turn["verdict"] for turn in turns] == verdicts
    assert turns[0]["call"] == "svamp"


def test_a_german_second_name_that_is_spelt_like_a_danish_one_alternates(check):
    turns = check("chili peperoni\nporre lauch\nchili chili", "--lang", "de", "--strict", "--insatiable").lines
    assert [turn["verdict"] for turn in turns] == ["right"] * 3


def test_punctuation_is_no_part_of_a_word(check):
    turns = check('svamp svamp.\nporre: "Porre!"\nnamnam–chili;slurp…\nchili,mmm\u200b').lines
    assert [turn["verdict"] for turn in turns] == ["right"] * 4


@pytest.mark.parametrize(
    "line",
    ['svamp "svamp"', "svamp (svamp)", "svamp *svamp*", "svamp 'svamp'", "[svamp] - `svamp`", "- svamp → _svamp_"],
)
def test_punctuation_is_ignored(check, line):
    assert [(turn["call"], turn["right"]) for turn in check(line).lines] == [("svamp", True)]


def test_a_dash_alone_is_a_fault(check):
    assert [turn["verdict"] for turn in check("namnam-svamp -").lines] == ["fault"]
