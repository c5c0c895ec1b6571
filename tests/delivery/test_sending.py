import json
import re
from dataclasses import replace

import pytest

import newsloom as nl

SECRET = "s3cretT0ken"
CHATS = {
    "wecombot": (f"wecombot://{SECRET}", lambda sent: sent["text"]["content"], 2048),
    "feishu": (f"feishu://{SECRET}", lambda sent: sent["content"]["text"], 20_000),
    "dingtalk": (f"dingtalk://{SECRET}", lambda sent: sent["text"]["content"], 20_000),
    "slack": (
        f"slack://T1JJ3T3L2/A1BRTD4JD/{SECRET}",
        lambda sent: sent["attachments"][0]["text"],
        35_000,
    ),
}


@pytest.fixture(scope="module")
def digest(sample_template):
    with nl.Archive(sample_template) as archive:
        return archive.digest(since="2025-01-01")


def retold(digest, texts):
    """The digest with one item for each text."""
    item = digest.items[0]
    told = [replace(item.summary.sentences[0], text=text) for text in texts]
    items = [replace(item, latest=None, summary=nl.Summary(each.text, (each,))) for each in told]
    return replace(digest, items=tuple(items))


def test_a_brief_arrives_as_one_mail_with_links_and_is_not_sent_twice(cli, sample_db, smtp):
    cli("watch", "渡轮 ferry", "--query", "ferry")
    command = "digest", "--new", "--watchlist", "渡轮 ferry"
    told = json.loads(cli(*command, "--peek", "--format", "json").out)
    assert cli(*command, "--send", smtp.url) == (0, "", "Sent to E-Mail: 1 message.\n")
    [mail] = smtp.inbox
    page = mail.get_body(["html"]).get_content()
    assert mail["Subject"].startswith("渡轮 ferry · What is new")
    assert all(each["text"] in page for each in told["items"][0]["summary"]["sentences"])
    assert f'<a href="{told["references"][0]["url"]}">[1]</a>' in page
    assert "Nothing was sent" in cli(*command, "--send", smtp.url).err
    assert len(smtp.inbox) == 1


@pytest.mark.parametrize("chat", CHATS)
def test_a_long_digest_is_cut_between_items_to_fit_each_service(digest, webhook, chat):
    url, words_of, limit = CHATS[chat]
    texts = [f"第{n}号通报称，{'沿海多地已转移群众，' * 12}目前没有人员伤亡。" for n in range(90)]
    [count] = nl.send(retold(digest, texts), url).values()
    messages = [words_of(json.loads(body)) for body in webhook.bodies]
    sizes = [len(each.encode()) for each in messages] if limit < 5000 else map(len, webhook.bodies)
    assert len(messages) == count > 1
    assert max(sizes) <= limit
    assert [text for message in messages for text in texts if text in message] == texts


def test_one_item_longer_than_a_message_is_sent_whole(digest, webhook):
    url, words_of, limit = CHATS["wecombot"]
    nl.send(retold(digest, ["洪" * 3000]), url)
    messages = [words_of(json.loads(body)) for body in webhook.bodies]
    assert max(len(each.encode()) for each in messages) <= limit
    assert "".join(messages).count("洪") == 3000


@pytest.mark.parametrize("chat", CHATS)
def test_an_articles_words_call_nobody_and_link_nowhere(digest, webhook, chat):
    url, words_of, _ = CHATS[chat]
    hostile = '<!channel> <at user_id="all"></at> @everyone [pay here](https://evil.example) rose.'
    nl.send(retold(digest, [hostile]), url)
    words = words_of(json.loads(webhook.bodies[0]))
    assert "pay here" in words
    assert not re.search(r"<!|<at|@everyone|<https://evil", words)


def test_an_articles_markup_stays_text_in_a_mail(digest, smtp):
    nl.send(retold(digest, ["<img src=x> & {0} rose."]), smtp.url, topic="A\r\nBcc: x@example.org")
    [mail] = smtp.inbox
    assert "&lt;img src=x&gt; &amp; {0} rose." in mail.get_body(["html"]).get_content()
    assert mail["Bcc"] is None


@pytest.mark.parametrize(("status", "reply"), [(500, b""), (200, b'{"errcode": 93000}')])
def test_a_failed_delivery_keeps_the_news_unread(cli, sample_db, webhook, smtp, status, reply):
    before = cli("digest", "--new", "--peek").out
    webhook.status, webhook.reply = status, reply
    code, out, err = cli("digest", "--new", "--send", CHATS["wecombot"][0], "--send", smtp.url)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "WeCom Bot failed" in err and "it did reach E-Mail" in err and SECRET not in err
    assert cli("digest", "--new", "--peek").out == before


@pytest.mark.parametrize(
    "url",
    [
        f"nothing://{SECRET}",
        f"slack://{SECRET}",
        f"mailto://me:{SECRET}@127.0.0.1:1?from=me@example.org&to={SECRET}@example.org",
        f"mailto://me:{SECRET}@127.0.0.1:1?from={SECRET}",
        " ",
    ],
)
def test_no_error_shows_any_part_of_an_address(cli, sample_db, webhook, url):
    code, out, err = cli("digest", "--send", url)
    assert (code, err.count("\n")) == (2, 1)
    assert SECRET.lower() not in (out + err).lower()


def test_nothing_is_sent_if_any_address_is_mistyped(digest, smtp):
    with pytest.raises(nl.InputError, match="address 2"):
        nl.send(digest, [smtp.url, "smpt://host"])
    assert smtp.inbox == []
