"""One invented affair that has a June and an August, beside news of other things."""

import re

JUNE = {"since": "2025-06-20", "until": "2025-06-26"}
AUGUST_WORDS = re.compile(r"crash|wreck|Lomsk|Telegraph|tail_number|2025-08|Aug\b", re.IGNORECASE)

_MUTINY = [
    (
        "2025-06-23",
        "Courier",
        "Korvin's militia seizes Dravna in mutiny",
        "Militia chief Anton Korvin seized the army headquarters in Dravna on Monday in a mutiny"
        " against the defence ministry. His columns then drove north towards the capital.",
    ),
    (
        "2025-06-23",
        "Herald",
        "Mutiny in Dravna as Korvin takes army headquarters",
        "Fighters loyal to Anton Korvin took the army headquarters in Dravna on Monday. The"
        " president called the mutiny treason and ordered roads to the capital closed.",
    ),
    (
        "2025-06-25",
        "Herald",
        "Korvin ends mutiny and accepts exile",
        "Anton Korvin called off his mutiny on Wednesday and agreed to go into exile. Prosecutors"
        " dropped all charges against his fighters under the deal.",
    ),
]
_CRASH = [
    (
        "2025-08-23",
        outlet,
        title,
        f"Anton Korvin was killed in a plane crash near Lomsk on Saturday. {more}",
    )
    for outlet, title, more in [
        ("Herald", "Korvin killed in plane crash", "Nine others died with him in the jet."),
        ("Telegraph", "Plane crash near Lomsk kills Korvin", "Villagers heard two loud bangs."),
        ("Telegraph", "Korvin crash inquiry opens", "Investigators sealed off the wreck."),
        ("Telegraph", "Korvin's plane crash mourned", "Supporters left flowers by the road."),
    ]
]
_OTHER = [
    ("2025-06-24", "Post", "Otters return to the Teel", "Otters were seen in the river Teel."),
    ("2025-07-30", "Post", "Library extends its hours", "Ardley's library will open on Sundays."),
]


def two_months(archive):
    """Add it all, as one storyline of three events whatever the linker thinks. Returns its id."""
    fields = ("date", "source", "title", "text")
    archive.add([dict(zip(fields, row, strict=True)) for row in _MUTINY + _OTHER])
    archive.add([dict(zip(fields, row, strict=True), tail_number="RX-7") for row in _CRASH])
    for day in ("2025-06-23", "2025-08-23"):
        if len(events := archive.events(since=day, until=day)) > 1:
            archive.merge(*events)
    (exile,) = archive.articles(query="exile")
    if archive.event(exile.event).articles > 1:
        archive.split(exile.event, [exile])
    if len(storylines := archive.storylines(query="Korvin")) > 1:
        archive.merge(*storylines)
    return archive.storylines(query="Korvin")[0].id
