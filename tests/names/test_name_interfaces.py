import html
import json
import re

import pytest
from fastapi.testclient import TestClient

from newsloom.web.app import create_app


@pytest.fixture
def client(named_db):
    with TestClient(create_app(named_db), base_url="http://127.0.0.1") as client:
        yield client


def test_the_commands_list_join_and_part_names(cli, named_db):
    assert cli("alias", "Halvorsen Chase", "海森银行").code == 0
    first = json.loads(cli("names", "--type", "organization", "--format", "json").out)[0]
    assert (first["name"], first["about"], first["articles"]) == ("Halvorsen Chase", 5, 7)
    assert "海森银行" in cli("alias").out
    assert cli("alias", "HVC", "海森银行", "--part").code == 0
    assert "Parted 海森银行" in cli("history").out
    assert "never sell such loans" in cli("names", "Ashgrove", "--said", "--format", "csv").out


def test_an_unknown_name_is_one_line_and_exit_code_two(cli, named_db):
    code, out, err = cli("articles", "--about", "Pemberton")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "Sarah Pemberton" in err


def test_a_blank_name_is_refused_and_does_not_select_everything(cli, named_db):
    code, out, err = cli("digest", "--about", "")
    assert (code, out) == (2, "")
    assert "the name is empty" in err


def test_a_watchlist_says_when_its_name_finds_nothing(cli, named_db):
    assert "nothing by this name" not in cli("watch", "bank", "--about", "HVC").err
    assert "nearest: Halvorsen Chase" in cli("watch", "typo", "--about", "Halvorson").err
    assert "nearest: Halvorsen Chase" in cli("digest", "--new", "--watchlist", "typo").err


def test_a_name_leads_to_the_digest_of_its_last_week_in_the_news(client):
    later = {"title": "Rain at last", "text": "It rained.", "date": "2026-06-01"}
    assert client.post("/api/articles", json=[later]).is_success
    link = re.search(r'href="(/digest\?[^"]+)"', client.get("/names/organization/HVC").text)[1]
    assert client.get(f"{html.unescape(link)}&format=json").json()["articles"]


def test_every_spelling_leads_to_one_page_which_cites_statements(client):
    for spelling in ("Halvorsen", "HVC"):
        page = client.get(f"/names/organization/{spelling}").text
        assert "Subject of 3 articles" in page
        assert "Oil slips" not in page
    assert "Oil slips" in client.get("/names/organization/HVC?scope=mentions").text
    assert "never sell such loans" in client.get("/names/person/Bill Ashgrove?format=md").text


def test_a_shared_surname_asks_which_is_meant(client):
    page = client.get("/names/person/Pemberton")
    assert page.status_code == 404
    assert "/names/person/Sarah%20Pemberton" in page.text


def test_a_page_joins_a_spelling_as_text_and_offers_to_undo_it(client):
    page = client.post("/names", data={"name": "Halvorsen Chase", "join": "<b>Big H</b>"}).text
    assert "&lt;b&gt;Big H" in page
    assert "<b>Big" not in page
    assert "Undo the joining of" in page
    assert client.post("/names", data={"name": "Halvorsen", "join": "?"}).status_code == 400
    assert "Big H" in client.get("/names?like=halvorsen").text


def test_the_api_corrects_names_and_tells_the_change(client):
    joined = client.post("/api/alias", json={"name": "HVC", "spellings": ["海森银行"]})
    assert joined.json()["name"] == "Halvorsen Chase"
    assert client.get("/api/names?like=海森").json()[0]["about"] == 5
    client.post("/api/undo", json={"change": joined.headers["Newsloom-Change"]})
    assert client.get("/api/name?name=海森银行").json()["spellings"] == ["海森银行"]
    assert client.get("/api/statements?name=Ashgrove").json()["sentences"]
    assert client.get("/api/name?name=Nobody").status_code == 404


def test_a_report_on_one_name_is_headed_by_it(cli, named_db):
    assert "<title>Halvorsen in the news" in cli("report", "--about", "Halvorsen", "-o", "-").out
