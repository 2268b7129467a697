"""Keep what users' files hold from steering the terminal."""

import sys


def printable(text: str) -> str:
    """The text with control characters, line breaks among them, written as escapes."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def report(message: str) -> None:
    """Tell the user of a fault or a doubt, apart from the results on standard output."""
    for line in message.split("\n"):
        print(f"propspan: {printable(line)}", file=sys.stderr)
