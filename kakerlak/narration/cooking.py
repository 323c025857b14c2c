"""What the referee says and shows while the table cooks together."""

from kakerlak.game.recipes import RECIPES, Pot, Recipe
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Phase, Scene

# The table is told when the pot lacks no more than this many calls.
NEARLY_FULL = 3


def soup_name(_: Phrases, recipe: Recipe) -> str:
    names = (
        _("Carrot soup"),
        _("Leek soup"),
        _("Mushroom soup"),
        _("Chili soup"),
        _("Witch's brew"),
        _("The king's soup"),
    )
    return names[recipe.number - 1]


def extra_rules(_: Phrases, recipe: Recipe) -> list[str]:
    variant = recipe.variant
    rules = {
        _("A lie may be neither what is on the pile nor what was just said."): variant.strict,
        _("The bigger the piles, the less time you have."): variant.shrinking,
        _("Each vegetable has two names, and they take turns."): variant.names_alternate,
    }
    return list(filter(rules.get, rules))


def introduction(_: Phrases, recipe: Recipe) -> str:
    soup = soup_name(_, recipe)
    return _("{soup}! Get {count} right before I reach the pot!", soup=soup, count=recipe.calls)


def steps_taken(_: Phrases, steps: int) -> str:
    return _("One little step!") if steps == 1 else _("{count} steps closer!", count=steps)


def result(_: Phrases, pot: Pot) -> str:
    if pot.full:
        return _("The pot is full, and the soup is saved!")
    return _("Yum! I ate all the soup!") if pot.eaten else _("The soup can wait until another time.")


def question(_: Phrases, pot: Pot) -> str:
    """What a "yes" starts, once a recipe has ended."""
    if pot.full and pot.recipe == RECIPES[-1]:
        return _("You have cooked every soup! Shall we do the last one again?")
    return _("Shall we cook the next soup?") if pot.full else _("Shall we try again?")


def finish_question(_: Phrases) -> str:
    return _("Shall we stop cooking now?")


def line(_: Phrases, scene: Scene, pot: Pot) -> str:
    """The sentence that goes with a scene, or "" where an ordinary game's will do."""
    if scene.phase == Phase.CONFIRMING:
        return finish_question(_)
    if scene.game.position.winners:
        return result(_, pot)
    if scene.pause or scene.judged or scene.hint_due or scene.asked_again:
        return ""
    if not scene.game.log:
        return introduction(_, pot.recipe)
    lacking = pot.recipe.calls - pot.calls
    return _("Only {count} to go!", count=lacking) if lacking <= NEARLY_FULL else ""
