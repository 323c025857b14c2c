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

    def __init__(self, *args: object, **values: object) -> None:
        """With `values`, the first argument is a template. Without, the arguments are those of any exception."""
        if values:
            args = (Message(str(args[0]), **values),)
        super().__init__(*args)
        self.message = args[0] if args and isinstance(args[0], Message) else Message(str(self))
