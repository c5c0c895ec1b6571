"""Linkers by name. An archive keeps to the linker and the encoder that it was first given."""

import sqlite3
from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path

from newsloom.errors import InputError
from newsloom.models import Progress
from newsloom.neural import needs_extra
from newsloom.neural.nsem.settings import NsemSettings, with_preset
from newsloom.store import grouping_choice, membership
from newsloom.store.grouping_choice import GroupingChoice

Linker = Callable[[sqlite3.Connection, Progress], None]
"""Places every new article in an event, and every new event in a storyline."""

LINKERS = ("learned", "nsem")


def choose_linker(
    db: sqlite3.Connection, name: str | None, settings: Mapping[str, object], encoder: str | None
) -> Linker:
    """What is not given is the archive's own. A choice that cannot work fails before any import."""
    if name not in (None, *LINKERS):
        raise InputError(f"no linker named {name!r}: choose from {', '.join(LINKERS)}")
    if encoder and Path(encoder).expanduser().is_dir():
        encoder = str(Path(encoder).expanduser().resolve())  # `refresh` may run in another folder.
    _load(_settle(db, name, settings, encoder))
    if encoder:
        with needs_extra("an encoder"):
            from newsloom.neural.encoder import load_encoder
        load_encoder(encoder)
    return partial(_link, name=name, settings=settings, encoder=encoder)


def _link(
    db: sqlite3.Connection,
    progress: Progress,
    *,
    name: str | None,
    settings: Mapping[str, object],
    encoder: str | None,
) -> None:
    # Settled again under the lock: another process may have made the first import meanwhile.
    before, choice = grouping_choice.read(db), _settle(db, name, settings, encoder)
    grouping_choice.save(db, choice)
    newest = {table: membership.last_id(db, table) for table in ("events", "storylines")}
    _load(choice)(db, progress)
    if choice.encoder:
        from newsloom.archive.linking.languages import join_languages

        everything = not (before and before.encoder)
        join_languages(db, progress, model=choice.encoder, everything=everything, newest=newest)


def _settle(
    db: sqlite3.Connection, name: str | None, settings: Mapping[str, object], encoder: str | None
) -> GroupingChoice:
    kept = grouping_choice.read(db)
    name = name or (kept.linker if kept else LINKERS[0])
    if kept and name != kept.linker:
        raise _mismatch(f"the linker {kept.linker}", name)
    if kept and kept.encoder and encoder and encoder != kept.encoder:
        raise _mismatch(f"the encoder {kept.encoder}", encoder)
    if name == "nsem":
        settings = asdict(
            NsemSettings.read({**(kept.settings if kept else {}), **with_preset(settings)})
        )
    elif settings:
        raise InputError(f"the linker {name} has no settings: they are for nsem")
    for setting, value in kept.settings.items() if kept else ():
        if settings[setting] != value:
            raise _mismatch(f"{setting}={value}", settings[setting])
    return GroupingChoice(name, settings, encoder or (kept.encoder if kept else None))


def _mismatch(kept: str, asked: object) -> InputError:
    return InputError(f"this archive was grouped with {kept}: start a new one to use {asked}")


def _load(choice: GroupingChoice) -> Linker:
    if choice.linker == "nsem":
        with needs_extra("the linker nsem"):
            from newsloom.archive.linking.nsem import link_with_nsem
        return partial(link_with_nsem, settings=NsemSettings.read(choice.settings))
    from newsloom.archive.linking.learned import link_new_articles

    return link_new_articles
