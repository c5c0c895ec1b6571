import pytest

import newsloom as nl
from newsloom.text.search.advice import advise
from newsloom.text.search.symbols import QueryError

ARTICLES = {
    "jet": ("Boeing’s jet delayed", "The new jet flew over two universities, analysts said."),
    "rates": ("BoE holds rates", "The BoE held interest rates, the best news in the universe."),
    "fine": ("Halden fined", "Regulators fined Halden Bank. An analyst at Corvid shrugged."),
    "results": ("Corvid profit up", "Corvid said that its profit beat that of rival banks."),
    "founder": ("A Founder Steps Down", "On Monday Ilse Fielding and Tom Gates left the firm."),
    "farm": ("Farm sale", "Two fields and a gate were sold for $1,200 by AT&T's e-mail."),
    "telex": ("RIVER NEWS", "HEAVY FLOODS HIT ORSK, THE MAYOR SAID."),
    "台风": ("颱風登陸福建", "强台风今晨在福建沿海登陆，央行提供贷款。"),
    "广场": ("广场封闭", "舞台位于广场中央。\n行人止步，台风过后再开放。"),
}


@pytest.fixture(scope="module")
def found():
    with nl.Archive(":memory:") as archive:
        archive.add([{"title": t, "text": x, "id": key} for key, (t, x) in ARTICLES.items()])
        yield lambda query: {each.external_id for each in archive.articles(query=query)}


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        ("Corvid -analyst", "results"),
        ("Corvid NOT analyst", "results"),
        ("Corvid AND NOT (analyst OR profit)", ""),
        ("Halden OR Boeing", "fine jet"),
        ("Halden or Boeing", ""),
        ("(Halden OR Boeing) AND analyst", "fine jet"),
        ("-the -台风", "fine results farm"),
        ("Halden OR -(the OR 台风 OR profit)", "fine farm"),
        ("title:Corvid", "results"),
        ("title:(Corvid OR Halden) -title:fined", "results"),
        ('title: "profit up"', "results"),
        ("regul*", "fine"),
        ("univers*", "jet rates"),
        ('"interest rat*"', "rates"),
        ("Halden NEAR/4 Corvid", "fine"),
        ("Corvid NEAR/3 Halden", ""),
        ('(Boeing OR Corvid) near/1 (analysts OR "profit up")', "fine results"),
        ("AT&T 1,200 e-mails", "farm"),
        ("Halden & Corvid", "fine"),
        ("台风 -福建", "广场"),
        ("（福建 ＯＲ 广场）“颱風”", "台风 广场"),
        ("标题：台风", "台风"),
        ("「中央，行人」", "广场"),
        ("央行", "台风"),
        ("台风 NEAR/3 福建", "台风"),
        ("沿海 NEAR/3 贷款", ""),
        ("?!", ""),
        ("福建OR广场", "台风 广场"),
        ("(福建OR广场)AND贷款", "台风"),
        ("台风NOT福建", "广场"),
        ("台风NEAR/3福建", "台风"),
        ("台风Note", ""),
    ],
)
def test_operators_mean_what_analysts_expect(found, query, keys):
    assert found(query) == set(keys.split())


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        ("analyst", "jet fine"),
        ('"analyst"', "fine"),
        ('"interest rate"', ""),
        ("interest-rate", "rates"),
        ("university", "jet"),
        ('"Boeing"', "jet"),
        ("boeing", "jet"),
        ("BoE", "rates"),
        ("flood", "telex"),
        ("field", "farm"),
        ("gate", "farm"),
        ("Fielding", "founder"),
        ("Gates", "founder"),
        ("banks", "results"),
        ("bank", "fine results"),
        ("field NEAR/9 firm", ""),
    ],
)
def test_quotations_are_exact_and_no_name_is_found_by_a_stem(found, query, keys):
    assert found(query) == set(keys.split())


@pytest.mark.parametrize(
    ("marked", "problem"),
    [
        ("a OR b ▶AND c", "add brackets"),
        ("a b ▶OR c", "add brackets"),
        ("a OR b ▶-c", "add brackets"),
        ("x ▶(a OR b", "never closed"),
        ("a OR b▶) x", "never opened"),
        ('台风 ▶"登陆', "never closed"),
        ("▶OR b", "before"),
        ("a ▶AND", "after"),
        ("a ▶AND OR b", "after"),
        ("a ▶()", "after"),
        ("▶title:", "after"),
        ("▶text:bank", "only field"),
        ("a ▶NEAR b", "distance"),
        ("▶NEAR(a b)", "distance"),
        ("(a b) ▶NEAR/2 c", "each side"),
        ("a NEAR/2 b ▶NEAR/2 c", "joins two"),
        ("wom▶*n", "end a word"),
        ("▶*", "end a word"),
        ("a ▶| b", "write OR"),
    ],
)
def test_a_malformed_query_is_refused_at_its_place(found, marked, problem):
    with pytest.raises(QueryError, match=problem) as refusal:
        found(marked.replace("▶", ""))
    assert refusal.value.start == marked.index("▶")
    assert marked in str(refusal.value)


def test_the_deepest_query_that_is_read_can_be_run(found):
    query = "fields NEAR/3 gates"
    with pytest.raises(QueryError, match="too deeply"):
        for level in range(40):
            query = f"farm banks -jets ({query})" if level % 2 else f"jets OR -farms OR ({query})"
            found([query, "-farm"])
    assert level >= 8


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("ferry or ship", ["or"]),
        ("台风or暴雨", ["or"]),
        ("insur! fraud bank$ organi?ation", ["insur!", "bank$", "organi?ation"]),
        ("台风登陆福建 停课", ["台风登陆福建"]),
        ('or ship "insur!" US$5 Wham! who sank it?', []),
    ],
)
def test_the_habits_of_other_databases_are_pointed_out(query, words):
    assert [each.word for each in advise([query], found_nothing=True)] == words
