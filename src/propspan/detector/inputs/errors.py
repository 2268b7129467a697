"""How a reader says that a file or a row gives no article."""

from collections.abc import Iterator
from contextlib import contextmanager


class UnreadableError(Exception):
    """Why a file or a row gives no article. Whoever catches it knows the place."""


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Blame the file for whatever a library raises, since damage brings errors of any class."""
    try:
        yield
    except UnreadableError:
        raise
    except Exception as error:
        detail = str(error).partition("\n")[0][:100] or type(error).__name__
        cause = f"{kind} that is damaged, or another kind of file ({detail})"
        raise UnreadableError(cause) from None
