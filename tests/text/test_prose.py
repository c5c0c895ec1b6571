import pytest

from newsloom import Archive
from newsloom.models import Article
from newsloom.text.elements import extract_elements
from newsloom.text.prose import without_furniture

NEWS = "Senator Ana Ruiz said on Monday that the bridge in Halden would stay shut until June."
ITEMS = {
    "Bridge shut after cracks found": "Engineers closed the bridge on Monday after finding cracks.",
    "Choir wins regional prize": "The youth choir took first place on Saturday.",
    "Bin collections move to Friday": "Rubbish will be collected a day later from April.",
}


@pytest.mark.parametrize(
    "text",
    [
        f"Tom Hale and Priya Nair | USA TODAY\n\n{NEWS}",
        f"By Tom Hale\n{NEWS}",
        NEWS.replace(" said", " Ana Maria RuizSenate passes budget Warren hits Perry MORE said"),
    ],
)
def test_bylines_and_link_cards_are_not_listed_as_people(text):
    assert extract_elements("Bridge stays shut", text).persons == ("Ana Ruiz",)


def test_a_sites_footer_does_not_link_its_articles(tmp_path):
    rows = [
        {
            "title": title,
            "text": f"{text}\nThe post {title} appeared first on Eastmere Courier.",
            "date": "2025-03-04",
        }
        for title, text in ITEMS.items()
    ]
    cleaned = without_furniture([Article(title=row["title"], text=row["text"]) for row in rows])
    assert [article.text for article in cleaned] == list(ITEMS.values())
    with Archive(tmp_path / "news.db") as archive:
        archive.add(rows)
        assert len({article.storyline for article in archive.articles()}) == 3


def test_plain_news_and_an_empty_text_are_left_as_they_are():
    articles = [Article(title="Bridge", text=NEWS), Article(title="Bridge", text="")]
    assert without_furniture(articles) == articles


def test_a_sentence_that_opens_as_a_credit_does_keeps_its_names():
    text = "Credit insurer Harlow Mutual said on Monday that it would close its office in Nairobi."
    found = extract_elements("", f"Photo: Ilse Brandt\n{text}")
    assert "Nairobi" in found.locations and not found.persons
