"""Puts a game together from its referee, its hearing and its followers, wherever the sound comes from."""

from collections.abc import Sequence

from kakerlak.app.live_game import LiveGame
from kakerlak.family.hearing import Hearing
from kakerlak.family.learning.learner import Learner
from kakerlak.game.players import Player
from kakerlak.recordings.recording import Recorder, Start
from kakerlak.referee.lessons.school import School
from kakerlak.referee.messages import Follower
from kakerlak.referee.mode import OwnDeal
from kakerlak.referee.referee import Referee
from kakerlak.storage.games import Saver
from kakerlak.storage.rooms import Room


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
    learner = learner or start.learner(hearing)
    if pupils:
        return assemble_mode(School(pupils, start.saved.game.seed), hearing, followers, learner, start.room, start.auto)
    pipeline, learn = hearing.learning_pipeline(start.room, learner)
    return LiveGame(Referee(start.saved.game, pipeline, start.auto), [learn, *followers], saver, recorder)


def assemble_mode(
    mode: OwnDeal, hearing: Hearing, followers: Sequence[Follower], learner: Learner, room: Room | None, auto: bool
) -> LiveGame:
    """The same for a mode that deals its own game."""
    pipeline, learn = hearing.learning_pipeline(room, learner)
    return LiveGame(Referee(mode.first_game, pipeline, auto, mode), [learn, *followers])
