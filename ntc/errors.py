"""The one exception that reaches users."""


class UserError(Exception):
    """A problem the user can fix. The message is one line: the cause, then the remedy."""

    def __init__(self, message: str, chinese: str | None = None) -> None:
        """`chinese` is the same message for the page."""
        super().__init__(message)
        self.chinese = chinese or message
