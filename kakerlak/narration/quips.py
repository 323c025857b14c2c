"""The cockroach's jokes, and its remarks on what happened in a game.

Each has a key, under which the records remember that it has been told. A new one goes at the end of its list.
"""

from collections.abc import Iterator

from kakerlak.game.awards import feats
from kakerlak.game.game import Fault, Game, Reason
from kakerlak.game.recipes import STEPS, Pot
from kakerlak.game.scores import score
from kakerlak.narration.phrases import Phrases

# Each of these is worth a remark from this many on. Guessed.
MANY = 4
BIG_PILE = 10
LONG_STREAK = 10

Remarks = Iterator[tuple[str, list[str]]]


def jokes(_: Phrases) -> dict[str, str]:
    told = [
        _("Waiter, there is a cockroach in my soup! Shh, or everyone will want one."),
        _("Why did the tomato blush? It heard me slurping!"),
        _("Why am I always late for dinner? I have six shoes to tie!"),
        _("What is orange and goes up and down? A carrot in a lift!"),
        _("Why can't you hide in the kitchen? The potatoes have eyes!"),
        _("Why does the mushroom always wear a hat? It has no hair!"),
        _("Why does the chili never need a jumper? It is hot already!"),
        _("What does a snowman say at dinner? Funny, everything smells of carrot!"),
        _("Waiter, what is the cockroach doing in my soup? Backstroke, I think!"),
        _("I once tried to eat soup with a fork. I am still not done!"),
        _("Carrots are good for the eyes. Have you ever seen a rabbit with glasses?"),
        _("I have a bath every day. Today it was in the leek soup!"),
        _("Why did the onion have no friends round? They all started crying!"),
        _("I am good at football. I just never know which leg to kick with!"),
        _("What is a cockroach's favourite time of day? When you forget the lid!"),
        _("My mother says that I must not play with my food. She has never tried this game!"),
        _("Why did the pea jump out of the soup? It had forgotten its swimming trunks!"),
        _("I had alphabet soup yesterday. Now I burp whole words!"),
        _("What is green and hides behind the pot? A shy leek!"),
        _("Why does the snail never get any soup? It is always cold when he arrives!"),
    ]
    return {f"joke-{number}": text for number, text in enumerate(told)}


def remarks(_: Phrases, game: Game, pot: Pot | None) -> dict[str, str]:
    """Those that are true of this game, the most telling first. None is about a stammer."""
    found = [*(_on_the_recipe(_, pot) if pot else _on_the_win(_, game)), *_on_the_table(_, game)]
    for seat in game.position.seats:
        if not game.players[seat].computer:
            found += _on_a_player(_, game, seat)
    return {f"{kind}-{number}": text for kind, texts in found for number, text in enumerate(texts)}


def _on_the_recipe(_: Phrases, pot: Pot) -> Remarks:
    if pot.full and pot.recipe.steps - pot.steps <= STEPS:
        yield "just-saved", [_("I already had my spoon out!"), _("So close! I could feel the steam on my feelers.")]
    elif pot.full:
        yield "saved", [_("Not one drop for me? Then I will lick the lid."), _("I must train. My legs are too short!")]
    elif pot.eaten and pot.recipe.calls - pot.calls <= MANY:
        yield "just-eaten", [_("Phew, that was close! I had to run on all six legs.")]
    elif pot.eaten:
        yield "eaten", [_("Burp! Excuse me. It needed a little salt."), _("Now I am so full that I can only roll.")]


def _on_the_win(_: Phrases, game: Game) -> Remarks:
    position = game.position
    winner = game.players[position.winners[0]]
    others = [seat for seat in position.seats if seat not in position.winners]
    if not others or position.hands[position.winners[0]]:
        return
    if min(len(position.hands[seat]) for seat in others) == 1:
        yield "close", [_("Only one card in it! My feelers are still shaking."), _("So exciting that I forgot to eat!")]
    if winner.young and any(not (game.players[seat].young or game.players[seat].computer) for seat in others):
        yield "young", [_("{name} is small, but so is a chili!", name=winner.name)]


def _on_the_table(_: Phrases, game: Game) -> Remarks:
    faults = [event for event in game.log if isinstance(event, Fault)]
    if len(game.log) >= LONG_STREAK and not faults:
        yield "faultless", [_("Not a single fault! What am I to laugh at now?")]
    if sum(fault.reason == Reason.HESITATION for fault in faults) >= MANY:
        yield "slow", [_("There was so much thinking that the soup grew a skin.")]
    if any(game.times_cleared(seat) for seat in game.position.seats):
        yield "cleared", [_("Next time I will wash my ears. If I can find them!")]


def _on_a_player(_: Phrases, game: Game, seat: int) -> Remarks:
    name, own, streak = game.players[seat].name, feats(game, seat), score(game, seat).longest_streak
    if (count := own.biggest_pile) >= BIG_PILE:
        yield (
            "pile",
            [
                _("{name} took {count} cards at once. And they call me greedy!", name=name, count=count),
                _("Shall I fetch a wheelbarrow for all your cards, {name}?", name=name),
            ],
        )
    if (count := own.lies) >= MANY:
        yield (
            "lies",
            [
                _("{name} lied {count} times without blushing!", name=name, count=count),
                _("I will never send {name} shopping for vegetables!", name=name),
            ],
        )
    if own.noises >= MANY:
        yield (
            "noises",
            [
                _("With those table manners, {name} can move in with me!", name=name),
                _("{name} sounds just like my granny at dinner!", name=name),
            ],
        )
    if streak >= LONG_STREAK:
        yield (
            "streak",
            [
                _("{name} got {count} right in a row. I can only count to six!", name=name, count=streak),
                _("Were you born in a vegetable garden, {name}?", name=name),
            ],
        )
