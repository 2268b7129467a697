"""The one error that reaches users as a message and not as a traceback."""


class UserError(Exception):
    """A fault in the user's files, settings or machine. The message names the cause."""
