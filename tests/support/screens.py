"""A walk through every screen of the window, each to its end, with real outcomes."""

from kakerlak.audio.sound import RATE, resampled
from kakerlak.family.learning.samples import Ask
from kakerlak.game.cards import Call
from kakerlak.game.players import Help
from kakerlak.referee.messages import Pause, Phase
from kakerlak.storage import settings
from kakerlak.storage.members import Animal, Member
from kakerlak.ui.window.screens.result import SoupScreen, StarsScreen
from kakerlak.ui.window.screens.start import StartScreen
from kakerlak.ui.window.screens.win import WinScreen
from simulation import sounds

TWO = {"Ida": 6, "Bo": None}
SIX = {
    "Anne-Sophie Østergård": 6,
    "Ayşe": 9,
    "Мария": None,
    "Łukasz": 10,
    "Marie-Louise Kjærsgaard": None,
    "Bedstefar Søren": None,
}


def remember_family(ages, **more):
    members = [
        Member(name, age, Help.for_age(age), animal) for (name, age), animal in zip(ages.items(), Animal, strict=False)
    ]
    settings.remember(players=tuple(members), **{"sound_checked": True, "taught": True} | more)


def spoken(driver, call):
    """What a player says for a call, in the driver's language."""
    phrases = driver.choices.phrases
    if call in (Call.SLURP, Call.MMM):
        return sounds.said(str(call))
    return sounds.said(phrases.word(call), phrases.language.voice + driver.voice_variant)


def wrong_call(game):
    return next(call for call in (Call.GULEROD, Call.CHILI, Call.SVAMP, Call.PORRE) if call not in game.accepted)


def follow_the_guide(driver):
    """Makes each sound that the guide asks for, until it ends."""
    guide = driver.audio.activity
    made = {Ask.TALK: sounds.said("vi skal spille kort i aften"), Ask.QUIET: sounds.silence(0.5)}
    give_up = driver.now + 200
    while not (guide.outcome or guide.failure):
        assert driver.now < give_up, f"stuck at {driver.texts}"
        driver.wait(0.6)
        if guide.asking:
            ask = guide.asking.ask
            driver.say(spoken(driver, ask) if isinstance(ask, Call) else made.get(ask, sounds.said("sssss", "en")))
            driver.wait(0.4)
    driver.step()
    return guide.outcome


def menus(driver):
    _ = driver.choices.phrases
    yield "start"
    driver.click(driver.choices.family.named(_)[0].name)
    yield "member"
    driver.click(_("Remove the player"))
    yield "remove"
    driver.click(_("Back"))
    for label, name in ((_("Forget my voice"), "forget"), (_("Get to know my voice"), "may-enrol")):
        driver.click(label)
        driver.press("return")
        yield name
        driver.click(_("Back"))
    driver.click(_("Done"))
    driver.click(_("Remember our voices"))
    yield "may-remember"
    driver.click(_("Back"))
    driver.click(next(label for label in driver.labels if label.endswith("…")))
    yield "rules"
    driver.click(_("Done"))
    driver.click(_("Records"))
    yield "records"
    driver.click(_("Done"))
    driver.click(_("Sound"))
    yield "sound"
    driver.click(_("Done"))


def guides(driver):
    _ = driver.choices.phrases
    driver.click(_("Listen to the room"))
    yield "may-calibrate"
    driver.confirm(_("Go on"))
    driver.wait(2.5)
    yield "asking"
    assert follow_the_guide(driver).room
    yield "calibrated"
    driver.wait(0.5)
    driver.say("slurp")
    driver.until(lambda: _("A slurp!") in driver.texts)
    yield "slurp-tried"
    driver.click(_("Go on"))


def call(driver, what=None):
    """Makes a call, by default a right one, and settles any doubt about it with a key."""
    driver.until_phase(Phase.LISTENING)
    driver.wait(0.3)
    driver.say(spoken(driver, what or driver.scene.game.expected.calls[-1]))
    driver.until(lambda: driver.scene.phase != Phase.LISTENING)
    driver.until_phase(Phase.LISTENING, Phase.WINNING, Phase.DECIDING, Phase.OVER)
    if driver.scene.phase == Phase.DECIDING:
        driver.press("y")


def play_until(driver, screen):
    while not isinstance(driver.screen, screen):
        call(driver)
        driver.until(lambda: isinstance(driver.screen, screen) or driver.scene.phase == Phase.LISTENING)


def through_the_school(driver):
    """Finds each call of the first lesson, up to its last page."""
    while not driver.scene.school.over:
        call(driver)
    driver.step()


def first_lesson(driver):
    _ = driver.choices.phrases
    driver.choices.choose(taught=False)
    driver.click(_("Play!"))
    for _card in range(2):
        call(driver)
    driver.wait(0.3)
    yield "first-lesson"
    through_the_school(driver)
    yield "first-lesson-ending"
    driver.click(_("Yes, we are ready!"))
    driver.press("p")
    driver.click(_("Menu"))


def school(driver):
    _ = driver.choices.phrases
    driver.click(_("Cooking school"))
    driver.click(_("The two lies"))
    call(driver)
    driver.wait(0.3)
    yield "level"
    call(driver, driver.scene.game.position.card.vegetable)
    yield "level-missed"
    play_until(driver, StarsScreen)
    yield "stars"
    driver.click(_("Menu"))
    yield "ladder"
    driver.click(_("Back"))
    assert isinstance(driver.screen, StartScreen)


def together(driver):
    _ = driver.choices.phrases
    driver.click(_("Cook together"))
    driver.click(_("Cook!"))
    driver.wait(0.2)
    yield "recipe-begins"
    for _card in range(5):
        call(driver)
    driver.until_phase(Phase.WAITING, Phase.EXPLAINING)
    driver.wait(1.3)
    yield "recipe-fault"
    play_until(driver, SoupScreen)
    yield "recipe-won"
    driver.click(_("Next soup"))
    while not isinstance(driver.screen, SoupScreen):
        driver.until_phase(Phase.LISTENING)
        call(driver, None if driver.scene.game.player.young else wrong_call(driver.scene.game))
    yield "recipe-lost"
    driver.click(_("Menu"))
    yield "recipes"
    driver.click(_("Back"))


def loud_background(driver):
    """A television is turned up in a pause, and turned off once the referee has refused to play on."""
    driver.press("p")
    quiet, driver.room = driver.room, sounds.blocks(sounds.television(20, -20))
    driver.wait(12)
    driver.press("space")
    driver.until(lambda: driver.scene.pause == Pause.BACKGROUND)
    yield "loud-background"
    driver.room = quiet
    driver.until(lambda: driver.scene.phase == Phase.LISTENING, seconds=40)


def narrow_band(driver):
    """A game through a microphone that passes nothing above 4 kHz, until the referee has noticed."""
    _ = driver.choices.phrases
    quiet, driver.room = driver.room, sounds.blocks(through_a_headset(sounds.noise(5)))
    driver.click(_("Play!"))
    driver.until_phase(Phase.LISTENING)
    for _sound in range(20):
        driver.wait(0.4)
        driver.say(through_a_headset(spoken(driver, driver.scene.game.expected.calls[-1])))
        driver.wait(0.4)
        driver.until_phase(Phase.LISTENING, Phase.DECIDING, Phase.PAUSED)
        if driver.choices.narrow_band:
            break
    yield "narrow-band"
    driver.press("p")
    driver.wait(8)
    yield "narrow-band-pause"
    driver.click(_("Menu"))
    driver.room = quiet
    yield "narrow-band-start"


def through_a_headset(sound):
    return resampled(resampled(sound, RATE, 8000), 8000, RATE)


def game(driver):
    _ = driver.choices.phrases
    driver.click(_("Play!"))
    driver.wait(0.2)
    yield "countdown"
    driver.until(lambda: driver.scene.hint_due)
    yield "hint"
    for _turn in range(len(driver.scene.game.players) + 1):
        call(driver)
    driver.until(lambda: (driver.scene.seconds_left or 9) < 0.8)
    yield "last-second"
    driver.until_phase(Phase.WAITING)
    driver.wait(1.3)
    yield "fault"
    driver.press("p")
    yield "pause"
    driver.click(_("We disagree"))
    yield "dispute"
    driver.click(_("Yes, it was right"))
    driver.until_phase(Phase.LISTENING)
    driver.press("d")
    yield "dispute-again"
    driver.press("p")
    driver.press("f")
    yield "finish"
    driver.press("n")
    for name in ("asked-again", "deciding"):
        driver.doubt()
        yield name
    driver.click(_("Yes, it was right"))
    driver.until_phase(Phase.LISTENING)
    driver.audio.send(Pause.LOST)
    driver.frame()
    yield "microphone-lost"
    driver.until_phase(Phase.LISTENING)
    driver.audio.send(Pause.BACKGROUND)
    driver.frame()
    yield "loud-background"
    driver.until_phase(Phase.LISTENING)
    driver.press("p")
    driver.click(_("Help and players"))
    driver.click(_("Leave the game"), -1)
    yield "left"
    driver.click(_("Come back"))
    driver.click(_("Menu"))
    yield "start-with-a-saved-game"
    driver.click(_("Saved games: {count}", count=1))
    yield "saved-games"
    driver.click(_("Throw away"))
    yield "throw-away"
    driver.click(_("Back"))
    driver.click(_("Continue"))
    while len(driver.scene.game.position.hands[driver.scene.game.position.seat]) > 1:
        call(driver)
        driver.until_phase(Phase.LISTENING)
    driver.wait(0.2)
    yield "last-card"
    call(driver)
    driver.until_phase(Phase.WINNING)
    driver.wait(0.5)
    yield "winning"
    driver.until(lambda: isinstance(driver.screen, WinScreen))
    driver.wait(1.5)
    yield "won"
    driver.click(_("Menu"))
    yield "start-with-a-tally"
    driver.click(_("Records"))
    yield "records-after-a-game"
    driver.click(_("Done"))


def walk(driver):
    """Stops at each screen, and gives its name."""
    for part in (menus, guides, first_lesson, school, together, game):
        yield from part(driver)
