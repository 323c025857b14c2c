"""The one place where hearing gets its takes, be the sound from a microphone, a file or a recorded game."""

from collections.abc import Sequence

from kakerlak.app.live_game import Follower, LiveGame
from kakerlak.family.hearing import Hearing
from kakerlak.family.learning.learner import Learner
from kakerlak.game.players import Player
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.recordings.recording import Recorder, Start
from kakerlak.referee.lessons.school import School
from kakerlak.referee.messages import News, Settled, TakenBack
from kakerlak.referee.referee import Referee
from kakerlak.storage.games import Saver
from kakerlak.storage.voices import takes_of


def learning_pipeline(start: Start, hearing: Hearing, learner: Learner | None = None) -> tuple[Pipeline, Follower]:
    """A pipeline, and the follower through which it learns. Without a learner, it starts from `start.voices`."""
    if learner is None:
        learner = Learner(takes_of(start.voices))
        learner.begin(start.saved.game.players, hearing.words)
    pipeline = hearing.pipeline(start.room, learner.at_table)

    def learn(news: News, _at: float) -> None:
        learner.follow(news)
        if isinstance(news, Settled | TakenBack):
            pipeline.know(hearing.known(start.room, learner.at_table))

    return pipeline, learn


def assemble(
    start: Start,
    hearing: Hearing,
    followers: Sequence[Follower],
    *,
    pupils: Sequence[Player] = (),
    saver: Saver | None = None,
    recorder: Recorder | None = None,
    learner: Learner | None = None,
) -> LiveGame:
    """Gives a game, or the school for `pupils`, ready for its first block. A learner that is given has begun it."""
    game = start.saved.game
    pipeline, learn = learning_pipeline(start, hearing, learner)
    referee = School(pupils, pipeline, start.auto) if pupils else Referee(game, pipeline, start.auto)
    return LiveGame(referee, [learn, *followers], saver, recorder)
