"""Every error that Newsloom raises on purpose. Each message is one line and names the cause."""


class NewsloomError(Exception):
    """The root of them all."""


class InputError(NewsloomError):
    """A file, an option or an argument cannot be used as given."""


class NotFoundError(InputError):
    """An id or a name matches nothing."""


class NameTakenError(InputError):
    """The name belongs to something else, which was left as it is."""


class StaleError(InputError):
    """A change cannot be undone any more: it was already, or others have come since."""


class ArchiveError(NewsloomError):
    """An archive cannot be opened, read or written."""


class LockedError(ArchiveError):
    """Another process kept the archive locked for longer than this one would wait."""


class NetworkError(NewsloomError):
    """A server refused, failed or could not be reached."""


class MissingExtraError(NewsloomError):
    """A feature needs an optional part of the install."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra: "
            f'run pip install ".[{extra}]" in your clone of Newsloom'
        )


def log_fault(error: BaseException) -> str:
    """Write an unforeseen error's traceback to a private file. Returns one line that names it."""
    import platform
    import tempfile
    import traceback
    from importlib.metadata import version

    line = f"a fault in Newsloom itself ({type(error).__name__})"
    heading = f"Newsloom {version('newsloom')}, Python {platform.python_version()}"
    try:
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", errors="replace", prefix="newsloom-", suffix=".log", delete=False
        ) as log:
            log.write(f"{heading}, {platform.platform()}\n")
            traceback.print_exception(error, file=log)
    except OSError as unwritten:
        return f"{line}; its log could not be written: {unwritten.strerror}"
    return f"{line}; the details are in {log.name}"
