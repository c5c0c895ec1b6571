import pytest
from browsing import parsed, press, texts
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import html

from newsloom import Archive
from newsloom.web import access
from newsloom.web.app import create_app

RENAME = {"id": "s1", "title": "Changed"}


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:8000"])
def test_loopback_hosts_are_answered(client, host):
    assert client.get("/api/archive", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["news.example", "localhost.example", "192.0.2.1", "", "[bad"])
def test_other_hosts_are_refused(client, host):
    for address in ("/", "/api/archive"):
        assert client.get(address, headers={"Host": host}).status_code == 400


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_write(client, archive, headers):
    form = {"action": "rename", "title": "Changed"}
    assert client.post("/api/rename", json=RENAME, headers=headers).status_code == 403
    assert client.post("/correct/s1", data=form, headers=headers).status_code == 403
    assert archive.storyline("s1").title != "Changed"


def test_the_sites_own_pages_can_write(client):
    headers = {"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}
    assert client.post("/api/rename", json=RENAME, headers=headers).status_code == 200


def test_with_a_token_nothing_is_given_without_it(connect, db):
    client = connect(db, token="s3cret", names=["news.example"])
    for address in ("/", "/api/articles", "/feed.atom", "/openapi.json", "/?token=wrong"):
        assert client.get(address).status_code == 401
    bearer = {"Authorization": "Bearer s3cret"}
    for host, status in (("192.0.2.1:8000", 200), ("news.example", 200), ("other.example", 400)):
        assert client.get("/api/archive", headers={**bearer, "Host": host}).status_code == status
    assert client.get("/feed.atom?token=s3cret&query=tram").status_code == 200


def test_a_token_in_a_pages_address_moves_to_a_cookie(connect, db):
    client = connect(db, token="s3cret")
    landed = client.get("/events?query=tram&token=s3cret")
    assert (landed.status_code, landed.url.query) == (200, b"query=tram")
    assert client.get("/digest").status_code == 200
    assert "s3cret" not in str(client.cookies)


def test_signing_in_keeps_the_address_through_a_wrong_token_and_a_change_of_language(connect, db):
    client = connect(db, token="s3cret")
    page = parsed(client.get("/articles?query=台风&query=tram&page=2"), 401)
    page = parsed(press(client, page, "Sign in", token="guess"), 401)
    assert "not the token" in texts(page, "//*[@role='alert']")[0]
    page = parsed(press(client, page, "中文"), 401)
    landed = press(client, page, "登录", token="s3cret")
    assert landed.url.path == "/articles"
    assert landed.url.params.multi_items() == [("query", "台风"), ("query", "tram"), ("page", "2")]
    assert press(client, parsed(landed), "退出登录").url.path == "/sign-in"
    assert client.get("/").status_code == 401


def test_signing_in_never_leads_to_another_site(connect, db):
    client = connect(db, token="s3cret")
    for wanted in ("//other.example", "https://other.example", "/\\other.example"):
        form = {"token": "s3cret", "wanted": wanted}
        response = client.post("/sign-in", data=form, follow_redirects=False)
        assert response.next_request.url.host == "localhost"


@pytest.mark.parametrize("arguments", [("--host", "192.0.2.1"), ("--allow-host", "news.example")])
def test_serving_beyond_loopback_needs_a_token(cli, monkeypatch, tmp_path, arguments):
    monkeypatch.delenv("NEWSLOOM_TOKEN", raising=False)
    outcome = cli("serve", *arguments)
    assert outcome.code == 2
    assert "--token" in outcome.err
    assert not (tmp_path / "news.db").exists()


def test_no_request_makes_the_server_read_a_path(client, tmp_path):
    secret = tmp_path / "private.opml"
    secret.write_text('<opml><body><outline xmlUrl="http://feeds.example/diary"/></body></opml>')
    path = str(secret)
    refused = [
        client.post("/api/feeds", json={"url": path}),
        client.post("/api/feeds", json={"url": secret.as_uri()}),
        client.post("/feeds", data={"url": path}),
        client.post("/api/articles", json=[path]),
        client.post("/api/articles", json=path),
        client.post("/api/imports", data={"file": path}),
        client.post("/api/summarize", json={"target": path}),
        client.post("/api/summarize", json={"documents": ["Rain."], "model": path}),
        client.post("/api/check", json={"summary": "Rain.", "documents": ["Rain."], "nli": path}),
        client.get("/static/%2e%2e/html.py"),
    ]
    assert all(400 <= response.status_code < 500 for response in refused)
    assert "diary" not in client.post("/api/summarize", json={"documents": [path]}).text
    assert client.get("/api/feeds").json() == []


def test_a_request_past_the_limit_is_refused_with_the_limit(client, monkeypatch):
    monkeypatch.setattr(access, "UPLOAD_BYTES", 2_000_000)
    monkeypatch.setattr(access, "BODY_BYTES", 1000)
    declared = client.post("/uploads", files={"file": ("big.txt", b"x" * 2_000_001)})
    assert declared.status_code == 413
    assert "2 MB" in declared.text
    streamed = client.post("/api/check", content=iter([b" " * 600] * 2))
    assert streamed.status_code == 413


def test_articles_stay_text_on_every_page(client, archive, hostile):
    archive.add(hostile)
    article = archive.articles(query="zeppelin")[0]
    archive.watch(hostile[0]["title"], query="zeppelin")
    pages = [
        *(client.get(path, params={"query": "zeppelin"}) for path in ("/", "/events", "/articles")),
        client.get("/digest", params={"watchlist": hostile[0]["title"]}),
        client.get("/", params={"query": hostile[0]["title"], "source": hostile[0]["source"]}),
        client.get(f"/articles/{article.id}?start=30&end=50"),
        client.get(f"/events/{article.event}"),
        client.get(f"/storylines/{article.storyline}"),
        client.get(f"/correct/{article.event}"),
        client.get("/names", params={"like": "<script>zeppelin</script>"}),
        client.post("/check", data={"draft": article.text, "target": article.event}),
    ]
    for response in pages:
        assert response.status_code == 200
        assert "&lt;script&gt;" in response.text
        page = html.fromstring(response.text)
        assert not page.xpath("//script[not(@src)] | //img | //b[contains(., 'Outlet')]")
        assert not page.xpath("//a[starts-with(@href, 'javascript')] | //*[@style]")
    unknown = client.get("/names/person/<script>zeppelin</script>").text
    assert "&lt;script&gt;zeppelin" in unknown
    assert "<script>zeppelin" not in unknown
    assert "'=1+1" in client.get("/articles?query=zeppelin&format=csv").text


def test_every_response_has_the_strict_policy(client):
    for address in ("/", "/missing", "/api/archive", "/static/site.js", "/feed.atom"):
        policy = client.get(address).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


def test_preferences_never_lead_to_another_site(client):
    for back in ("//other.example", "https://other.example", "/\\other.example"):
        response = client.post("/preferences", data={"back": back}, follow_redirects=False)
        assert response.next_request.url.host == "localhost"
        assert "\\" not in response.headers["location"]


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/events/e999", 404, "e999"),
        ("/events/s1", 400, "s1"),
        ("/events?since=soonish", 400, "soonish"),
        ("/events?sort=colour", 422, "sort"),
        ("/missing", 404, "no page"),
    ],
)
def test_a_mistake_is_named_on_a_page_and_in_json(client, path, status, cause):
    page, record = client.get(path), client.get(f"/api{path}")
    assert page.status_code == record.status_code == status
    assert cause in html.fromstring(page.text).xpath("//*[@role='alert']")[0].text
    assert cause in record.json()["error"]


def test_a_fault_shows_no_traceback(db, monkeypatch):
    monkeypatch.setattr(Archive, "events", lambda *arguments, **options: 1 / 0)
    with TestClient(create_app(db), "http://localhost", raise_server_exceptions=False) as client:
        for response in (client.get("/events"), client.get("/api/events")):
            assert response.status_code == 500
            assert "ZeroDivision" not in response.text
            assert "content-security-policy" in response.headers


@settings(
    derandomize=True,
    deadline=None,
    max_examples=80,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    path=st.sampled_from(["/", "/articles", "/articles/a1", "/api/events", "/api/digest"]),
    parameters=st.dictionaries(
        st.sampled_from(
            [
                "query",
                "since",
                "until",
                "source",
                "within",
                "page",
                "done",
                "offset",
                "revision",
                "end",
            ]
        ),
        st.text(max_size=12) | st.integers().map(str) | st.sampled_from(["a1", "0001", "9999y"]),
        max_size=2,
    ),
)
def test_no_parameters_break_the_server(client, path, parameters):
    assert client.get(path, params=parameters).status_code < 500
