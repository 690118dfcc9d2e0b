"""The one exception that reaches users."""


class UserError(Exception):
    """A problem the user can fix. The message is one line: the cause, then the remedy."""
