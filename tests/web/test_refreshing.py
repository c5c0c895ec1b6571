import time


def test_the_server_fetches_a_feed_that_is_followed_while_it_runs(connect, db, archive, feed_url):
    client = connect(db, refresh=0.2)
    archive.follow(feed_url)
    deadline = time.monotonic() + 120
    while "Skerry Point" not in client.get("/api/articles?query=lighthouse").text:
        assert time.monotonic() < deadline
        time.sleep(0.2)
    assert archive.history(limit=1)[0].kind == "refresh"


def test_a_bad_interval_is_named_before_anything_is_served(cli, sample_db):
    outcome = cli("serve", "--refresh", "often")
    assert outcome.code == 2
    assert "--refresh takes an interval" in outcome.err
