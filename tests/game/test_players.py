"""Players and house words, as people type them."""

import pytest

from kakerlak import KakerlakError
from kakerlak.game import names
from kakerlak.game.players import Help, Level
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary


def seated(text, *cockroach):
    return [(player.name, player.age) for player in names.typed_players(text, *cockroach)]


@pytest.mark.parametrize(
    "ida",
    ["Ida:6", "Ida 6", "Ida (6)", "Ida(6 år)", "Ida:6 år", "Ida: 6år", "Ida:6½", "Ida 6 1/2", "Ida:6.5", "Ida=6",
     "Ida - 6", "Ida 6 years old", "Ida 6 Jahre", "Ida,6", " Ida , 6 år", "Ida\u200b:6\u200b"],
)  # fmt: skip
def test_an_age_is_read_however_it_is_written(ida):
    first, second = names.typed_players(f"{ida},Bo")
    assert (first.name, first.age, first.help, second.name) == ("Ida", 6, Help.for_age(6), "Bo")


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("Ida:6;Bo:8,Åse", [("Ida", 6), ("Bo", 8), ("Åse", None)]),
        ("Ida,6,Bo,8", [("Ida", 6), ("Bo", 8)]),
        ("Anne Marie 10,R2D2", [("Anne Marie", 10), ("R2D2", None)]),
        ("Spiller 1,Spiller 2,Spiller 3", [("Spiller 1", None), ("Spiller 2", None), ("Spiller 3", None)]),
        ("Bo 2:7,Bo (far)", [("Bo 2", 7), ("Bo (far)", None)]),
        ("Agent 007,Bo 7", [("Agent 007", None), ("Bo", 7)]),
        ("Hold 4,Hold 5", [("Hold 4", None), ("Hold 5", None)]),
        ("1,2", [("1", None), ("2", None)]),
    ],
)
def test_lists_of_players(text, players):
    assert seated(text) == players


@pytest.mark.parametrize("text", ["Ida:seks,Bo", "Ida:,Bo", "Ida:6 Bo:8,Åse", "Ida 6 Bo 8,Åse", "6,Ida", "Ida:6,5,Bo"])
def test_what_could_be_misread_is_refused_with_an_example(text):
    with pytest.raises(KakerlakError, match="Ida:6,Bo:8"):
        names.typed_players(text)


@pytest.mark.parametrize("text", ["Ida,IDA", "Ida,I\u200bda", "Ida,I\u200dda", "Ida 6,Ida 8"])
def test_two_players_never_have_one_name(text):
    with pytest.raises(KakerlakError, match="Two players"):
        names.typed_players(text)


def test_the_cockroach_makes_way_for_a_player_of_its_name():
    *_, cockroach = names.typed_players("kakerlak,Kakerlak 2", "Kakerlak", Level.HARD)
    assert (cockroach.name, cockroach.computer, cockroach.level) == ("Kakerlak 3", True, Level.HARD)


@pytest.mark.parametrize("name", ["\u200b", "\u200d", "\ufeff \u2060", "\ufe0f"])
def test_an_invisible_name_is_empty(name):
    with pytest.raises(KakerlakError, match="empty"):
        names.typed_players(f"Ida,{name}")


@pytest.mark.parametrize(
    ("code", "word"), [("da", "mmm"), ("da", "MM"), ("da", "hmmm"), ("da", "slurp"), ("de", "schlürf"), ("da", "øh")]
)
def test_a_house_word_may_not_be_a_noise_or_a_filler(code, word):
    with pytest.raises(KakerlakError, match="another word"):
        Vocabulary.of(language(code), house_words=["hund", "kat", "hest", word])
