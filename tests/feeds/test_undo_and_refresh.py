from news import QUAKE


def rss(title, teaser):
    item = f"<guid>tag:7</guid><title>{title}</title><description>{teaser}</description>"
    return f"<rss version='2.0'><channel><title>Herald</title><item>{item}</item></channel></rss>"


def test_a_refresh_revises_by_guid_and_outlasts_an_undo(site, archive):
    archive.add(QUAKE)
    archive.follow(f"{site.url}/feed")
    for entry in (
        ("Blaze at mill", "Crews are on their way."),
        ("Two dead", "Police gave a toll."),
    ):
        site.replies["/feed"] = rss(*entry).encode()
        archive.refresh()
    assert [change.kind for change in archive.history()] == ["refresh", "refresh", "import"]
    assert archive.undo().kind == "import"
    assert [(article.title, article.revision) for article in archive.articles()] == [
        ("Two dead", 2)
    ]
