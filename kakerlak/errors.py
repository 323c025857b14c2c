"""What the program tells its user when something is wrong, in a form that can be translated where it is shown."""

from typing import Self


class Message(str):
    """An English sentence that keeps its template and values, so that `Language.translate` can say it in another.

    The template is a literal in the source, where the test of the catalogues finds it: `Message("No {name}.", name=x)`.
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        message = super().__new__(cls, template.format(**values) if values else template)
        message.template, message.values = template, values
        return message


class KakerlakError(Exception):
    """Something that the user can mend. The message names the cause and the cure, and `str(error)` is English."""

    def __init__(self, message: str, /, **values: object) -> None:
        """With `values`, the message is a template."""
        self.message = message if isinstance(message, Message) and not values else Message(message, **values)
        super().__init__(self.message)
