"""The window and its frame loop. It runs on the main thread, as macOS demands."""

import os
import time

import pygame

from kakerlak.app.application import Application
from kakerlak.errors import KakerlakError
from kakerlak.storage.games import SavedGame
from kakerlak.ui.window import canvas
from kakerlak.ui.window.canvas import HEIGHT, WIDTH, Canvas, around
from kakerlak.ui.window.navigator import Navigator, Wishes
from kakerlak.ui.window.screen import Screen
from kakerlak.ui.window.widgets import Widgets
from kakerlak.ui.window.winning import Winning

__all__ = ["NoWindowError", "Window", "Wishes", "play_in_window", "start_display"]

FRAMES_A_SECOND = 60
NOTICE_SECONDS, CELEBRATION_SECONDS = 7, 4


class NoWindowError(KakerlakError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"No window can open ({cause}), so games are played in the terminal.")


def start_display() -> str:
    """The name of the video driver."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoWindowError(error) from error
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
        raise NoWindowError("there is no display")
    if driver == "x11":  # through OpenGL, a machine without a graphics card misses frames and takes a whole core
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()
    return driver


class Window:
    def __init__(self, full_screen: bool = False) -> None:
        start_display()
        desktop = pygame.display.get_desktop_sizes()[0]
        fits = min(desktop[0] / WIDTH, desktop[1] / HEIGHT)
        share = max(0.8 * fits, min(1, fits))
        self.window = pygame.Window(
            "Kakerlak", (int(WIDTH * share), int(HEIGHT * share)), resizable=True, allow_high_dpi=True
        )
        self.window.minimum_size = (WIDTH // 2, HEIGHT // 2)
        self.window.set_icon(canvas.picture("slurp", 128))
        self.ui = Widgets()
        self.closed = self._full_screen = False
        self._notice = ("", 0.0)
        self._due = time.monotonic()
        if full_screen:
            self._toggle_full_screen()

    def notify(self, text: str) -> None:
        self._notice = (text, time.monotonic() + NOTICE_SECONDS)

    def frame(self, screen: Screen) -> Screen:
        events = pygame.event.get()
        self.closed |= any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in events)
        if any(event.type == pygame.KEYDOWN and event.key == pygame.K_F11 for event in events):
            self._toggle_full_screen()
        page = Canvas(self.window.get_surface(), time.monotonic())
        page.clear()
        self.ui.begin(page, events, page.surface.width / self.window.size[0])
        following = screen.frame(page, self.ui)
        if following is not screen:
            self.ui.focus = None
            return following
        if page.now < self._notice[1]:
            page.box(around((640, 132), 1100, 52), canvas.YELLOW)
            page.text(self._notice[0], (640, 132), 18, width=1060, lines=2)
        self.window.flip()
        screen.presented()
        self._due = max(self._due + 1 / FRAMES_A_SECOND, time.monotonic() - 1 / FRAMES_A_SECOND)
        time.sleep(max(0, self._due - time.monotonic()))
        return screen

    def close(self) -> None:
        canvas.forget_fonts()
        pygame.quit()

    def _toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()


def play_in_window(application: Application, saved: SavedGame | None, wishes: Wishes) -> None:
    """Until the window is closed; or, under --auto, until a game is won."""
    window, print_notice = Window(wishes.full_screen), application.notify

    def notify(text: str) -> None:
        print_notice(text)
        window.notify(text)

    application.notify = notify
    navigator, leave_at = Navigator(application, wishes), float("inf")
    try:
        screen = navigator.first(saved)
        while not window.closed and time.monotonic() < leave_at:
            screen = window.frame(screen)
            if navigator.microphone_open:
                application.audio_thread.check()
            if application.options.auto and isinstance(screen, Winning):
                leave_at = min(leave_at, time.monotonic() + CELEBRATION_SECONDS)
    finally:
        if not saved:
            navigator.remember()
        window.close()
