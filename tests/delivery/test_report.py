import lxml.html

import newsloom as nl

TOPICS = {
    "mill": "The Ardley paper mill will close with the loss of 340 jobs, Norwood Fibre said.",
    "bridge": "Engineers shut the Eastmere bridge after finding cracks in two of its piers.",
    "comet": "Astronomers at Skerry Observatory photographed a green comet passing Jupiter.",
}


def test_a_report_opens_with_its_figures_their_change_and_what_began(archive):
    days = {"2025-03-03": "mill", "2025-03-10": "bridge", "2025-03-16": "comet"}
    archive.add([{"title": name, "text": TOPICS[name], "date": day} for day, name in days.items()])
    page = lxml.html.fromstring(nl.report(archive, since="2025-03-10", until="2025-03-16"))
    [opening] = page.find_class("period")
    assert opening.xpath("string(.//dd)").split() == ["2", "+100%", "·", "1", "before"]
    assert "3–9 Mar 2025" in opening.text_content()
    assert sorted(opening.xpath(".//li/a/text()")) == ["bridge", "comet"]


def test_workers_write_the_same_report(sample_db, monkeypatch):
    monkeypatch.setattr("newsloom.render.report._WORTH_WORKERS", 0)
    with nl.Archive(sample_db) as archive:
        assert nl.report(archive, limit=3, workers=2) == nl.report(archive, limit=3, workers=1)
