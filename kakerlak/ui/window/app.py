"""The window and its frame loop. It runs on the main thread, as macOS demands."""

import contextlib
import math
import os
import time
from collections.abc import Callable

import pygame

from kakerlak.app.application import Application
from kakerlak.errors import KakerlakError, Message
from kakerlak.language import languages
from kakerlak.storage import rooms
from kakerlak.storage.games import SavedGame
from kakerlak.ui.window.choices import Choices, Wishes
from kakerlak.ui.window.drawing import images, lettering
from kakerlak.ui.window.drawing.canvas import HEIGHT, WIDTH, Canvas
from kakerlak.ui.window.drawing.colours import INK, YELLOW
from kakerlak.ui.window.drawing.painter import Painter
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.navigator import Navigator
from kakerlak.ui.window.screens.failure import FailureScreen
from kakerlak.ui.window.screens.result import ResultScreen
from kakerlak.ui.window.screens.screen import Screen
from kakerlak.ui.window.spoken_menus import SpokenMenus

__all__ = ["NoWindowError", "Window", "Wishes", "play_in_window", "start_display"]

# While things move, a frame lasts this long.
FRAME_SECONDS = 1 / 60
# After this long with no change and no input, the window is idle.
ACTIVE_SECONDS = 0.5
# An idle window looks for a change this often, which is still sooner than a click is felt to lag.
IDLE_FRAME_SECONDS = 1 / 15
# Fetching the events takes this long only where the system held the program up, as for a drag on Windows.
STALL_SECONDS = 0.3
# A notice stays on the page for this long.
NOTICE_SECONDS = 7
# A notice lies along the top, where it hides nothing that a call depends on.
NOTICE = pygame.FRect(12, 6, WIDTH - 24, 92)
# Under --auto the win is shown for this long before the window closes.
AUTO_WIN_SECONDS = 4
# A new window takes at least this share of the desktop's width or height.
DESKTOP_SHARE = 0.8
# After these, the window's surface may be a new one, or the display may have lost its pixels.
REPAINT_EVENTS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED, pygame.WINDOWDISPLAYCHANGED)


class NoWindowError(KakerlakError):
    """There is no display to open a window on."""

    def __init__(self, cause: object) -> None:
        super().__init__("No window can open ({cause}), so games are played in the terminal.", cause=cause)


def start_display() -> str:
    """Returns the name of the video driver."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoWindowError(error) from error
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
        raise NoWindowError(Message("there is no display"))
    if driver == "x11":  # through OpenGL, a machine without a graphics card misses frames and takes a whole core
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()
    return driver


class Window:
    """Feeds a screen its input, and shows its frames. A frame that is like the one before is not shown again."""

    def __init__(self, full_screen: bool = False, clock: Callable[[], float] = time.monotonic) -> None:
        """`clock` drives the animations."""
        start_display()
        desktop = pygame.display.get_desktop_sizes()[0]
        fits = min(desktop[0] / WIDTH, desktop[1] / HEIGHT)
        scale = max(DESKTOP_SHARE * fits, min(1, fits))
        size = int(WIDTH * scale), int(HEIGHT * scale)
        self.window = pygame.Window("Kakerlak", size, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = (WIDTH // 2, HEIGHT // 2)
        self.window.set_icon(images.picture("slurp", 128))
        self.ui = Widgets()
        self.menus: SpokenMenus | None = None
        self.closed = False
        self.frames_shown = 0
        self._clock, self._painter = clock, Painter()
        self._surface_size = (0, 0)
        self._full_screen = self._has_skipped = False
        self.language = languages.language("en")  # of the notices
        self._notice, self._notice_until = "", -math.inf
        self._active_at = self._due = clock()
        if full_screen:
            self._toggle_full_screen()

    def show_notices_of(self, application: Application) -> None:
        """They are still printed too, and may come from any thread."""
        print_notice = application.notify

        def notify(text: str) -> None:
            print_notice(text)
            self._notice, self._notice_until = self.language.translate(text), self._clock() + NOTICE_SECONDS

        application.notify = notify

    def frame(self, screen: Screen) -> Screen:
        """Returns the screen for the next frame."""
        events = self._events(screen)
        surface = self.window.get_surface()
        if surface.size != self._surface_size or any(event.type in REPAINT_EVENTS for event in events):
            self._surface_size = surface.size
            self._painter.forget()
        canvas = Canvas(surface.size, self._clock())
        self.ui.begin(canvas, events, surface.width / self.window.size[0])
        following = screen.frame(canvas, self.ui)
        if events or following is not screen:
            self._active_at = canvas.now
        if following is not screen:
            self.ui.focus = None
            return following
        if canvas.now < self._notice_until:
            canvas.panel(NOTICE, YELLOW, edge=INK, thickness=2)
            canvas.text(self._notice, NOTICE.center, 22, width=NOTICE.w - 40, lines=3)
        if self._painter.paint(surface, canvas.sprites):
            self.window.flip()
            self._active_at = canvas.now
            self.frames_shown += 1
        screen.presented()
        if self.menus:
            self.menus.follow(screen, self.ui)
        return screen

    def skips_a_frame(self, screen: Screen) -> bool:
        """A calm screen gets every other frame. It is asked for each, so whatever happens still shows at once."""
        self._has_skipped = screen.is_calm() and not self._has_skipped
        return self._has_skipped

    def seconds_to_next_frame(self, screen: Screen) -> float:
        now = self._clock()
        active = screen.is_urgent() or now - self._active_at < ACTIVE_SECONDS
        self._due = max(self._due + (FRAME_SECONDS if active else IDLE_FRAME_SECONDS), now)
        return self._due - now

    def close(self) -> None:
        lettering.forget_fonts()
        self.window.destroy()  # or collecting it later would destroy whichever window has its address by then
        pygame.quit()

    def _events(self, screen: Screen) -> list[pygame.Event]:
        asked_at = self._clock()
        try:
            events = pygame.event.get()
        except UnicodeDecodeError:  # SDL reports half a character for a dead key while the window has no focus
            events = []
        if self._clock() - asked_at > STALL_SECONDS:
            screen.stalled()
        for event in events:
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.closed = True
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
                self._toggle_full_screen()
        return events

    def _toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()


def play_in_window(
    application: Application, saved: SavedGame | None, wishes: Wishes, window: Window | None = None
) -> None:
    """Runs until the window is closed or, under --auto, until what is played has ended."""
    window = window or Window(wishes.full_screen)
    window.language = languages.language(wishes.language)
    window.show_notices_of(application)
    rooms.remove_talk(application.notify)  # If that failed at the start, only the terminal has been told.
    choices, leave_at = Choices(application, wishes), math.inf
    window.menus = SpokenMenus(choices)
    try:
        screen = Navigator(choices).first(saved)
        while not window.closed and time.monotonic() < leave_at:
            if not window.skips_a_frame(screen):
                screen, window.language = window.frame(screen), choices.phrases.language
            if choices.microphone_open:
                application.audio_thread.check()
            if application.options.auto and isinstance(screen, ResultScreen):
                leave_at = min(leave_at, time.monotonic() + AUTO_WIN_SECONDS)
            time.sleep(window.seconds_to_next_frame(screen))
        screen.closed()
    except Exception as error:
        if not (
            saved or wishes.mode or application.options.auto
        ):  # whoever gave those flags has a terminal to read it in
            _show_failure(window, FailureScreen(choices.phrases, error))
        raise
    finally:
        choices.store()
        window.close()


def _show_failure(window: Window, screen: FailureScreen) -> None:
    """Where drawing is what has failed, the first error is still the one that is reported."""
    with contextlib.suppress(Exception):
        while not (window.closed or screen.read):
            window.frame(screen)
            time.sleep(window.seconds_to_next_frame(screen))
