"""The one kind of error that a user should ever see."""


class KakerlakError(Exception):
    """Something the user can mend. The message names the cause and the cure."""
