"""Every error that Newsloom raises on purpose. Each message is one line and names the cause."""


class NewsloomError(Exception):
    """The root of them all."""


class InputError(NewsloomError):
    """A file, an option or an argument cannot be used as given."""


class NotFoundError(InputError):
    """An id or a name matches nothing."""


class ArchiveError(NewsloomError):
    """An archive cannot be opened, read or written."""


class NetworkError(NewsloomError):
    """A server refused, failed or could not be reached."""


class MissingExtraError(NewsloomError):
    """A feature needs an optional part of the install."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra: "
            f'run pip install ".[{extra}]" in your clone of Newsloom'
        )
