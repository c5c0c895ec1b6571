"""Articles that share a name, a word, a stub or a form of words, and are about different things."""

import random

import pytest

from newsloom import Archive
from newsloom.archive.linking import learned as linking

ONE_COMPANY = [
    "{} workers vote to form a union",
    "Ten most watched shows of the year, according to {}",
    "{} redesigns its mobile search page",
    "Carmaker picks {} as cloud supplier",
    "{} boss says offices will reopen in autumn",
    "Five tips for video makers from {}",
    "{} adds nine languages to its maps",
    "Hospital chain signs cancer research deal with {}",
    "{} opens its first shop",
    "Rival plans share sale to take on {}",
    "{} fined over cookie banners",
    "{} founders sell shares",
]
ONE_CHINESE_COMPANY = [
    "岚川集团发布新款折叠手机",
    "岚川集团创始人捐建乡村图书馆",
    "岚川集团因虚假广告被罚款",
    "岚川集团在越南设立研发中心",
    "岚川集团员工食堂推出低糖菜单",
    "岚川集团赞助城市马拉松",
    "岚川集团仓库凌晨起火",
    "岚川集团任命首席财务官",
]
BANK = {
    "trading loss": [
        ("03-03", "Corvane Bank trader charged over hidden derivatives loss",
         "Prosecutors charged former Corvane Bank trader Emil Sarto on Monday with hiding a $2"
         " billion loss on credit derivatives at the bank's Dublin desk by falsifying its books."),
        ("04-14", "Ex-Corvane trader Sarto denies hiding Dublin losses",
         "Emil Sarto, a former trader at Corvane Bank, pleaded not guilty on Monday to falsifying"
         " books to conceal $2 billion of losses on credit derivatives in Dublin."),
    ],
    "hiring": [
        ("03-10", "Corvane Bank probed over hiring of officials' children",
         "Regulators are investigating whether Corvane Bank hired the children of state officials"
         " in Asia to win underwriting work, in breach of bribery laws, two sources said."),
        ("04-02", "Corvane hiring probe widens to 200 Asia recruits",
         "Corvane Bank is reviewing 200 hires in Asia as regulators ask whether jobs for the"
         " children of state officials were bribes to win underwriting work, a source said."),
    ],
    "power market": [
        ("03-17", "Corvane Bank accused of rigging electricity prices",
         "The energy regulator accused Corvane Bank on Monday of manipulating electricity auctions"
         " with false bids from three power plants, costing grid customers $120 million."),
        ("04-22", "Corvane to pay $410 million in electricity rigging case",
         "Corvane Bank agreed on Tuesday to pay $410 million to settle the energy regulator's"
         " charges that false bids from its power plants manipulated electricity auctions."),
    ],
    "mortgages": [
        ("03-25", "Housing agency sues Corvane Bank over mortgage bonds",
         "The federal housing agency sued Corvane Bank on Tuesday, saying that it misled investors"
         " about the home loans behind $30 billion of mortgage bonds sold before the crash."),
        ("04-29", "Corvane nears settlement with housing agency on mortgage bonds",
         "Corvane Bank is close to settling the housing agency's lawsuit over $30 billion of"
         " mortgage bonds backed by faulty home loans, people close to the talks said."),
    ],
}  # fmt: skip


@pytest.fixture
def archive():
    with Archive(":memory:") as empty:
        yield empty


def spread(titles, days_apart):
    return [
        {"title": title, "date": f"2025-{1 + i * days_apart // 28:02}-{1 + i * days_apart % 28:02}"}
        for i, title in enumerate(titles)
    ]


def affairs_found(archive, affairs):
    """For each storyline, the affair of each of its articles."""
    archive.add(
        {"id": f"{affair}/{day}/{title}", "title": title, "text": text, "date": f"2025-{day}"}
        for affair, reports in affairs.items()
        for day, title, text in reports
    )
    found = {}
    for article in archive.articles():
        found.setdefault(article.storyline, []).append(article.external_id.split("/")[0])
    return sorted(found.values())


def as_told(affairs):
    return sorted([affair] * len(reports) for affair, reports in affairs.items())


@pytest.mark.parametrize("days_apart", [0, 1, 6])
@pytest.mark.parametrize("name", ["Norvale", "Teel Hartmann", "Bank of Eastmere"])
def test_the_name_that_an_export_was_searched_for_links_nothing(archive, name, days_apart):
    archive.add(spread([title.format(name) for title in ONE_COMPANY], days_apart))
    assert len(archive.storylines()) == len(ONE_COMPANY)


def test_a_chinese_export_s_name_links_nothing(archive):
    archive.add(spread(ONE_CHINESE_COMPANY, 3))
    assert len(archive.storylines()) == len(ONE_CHINESE_COMPANY)


@pytest.mark.parametrize("seed", range(3))
def test_any_part_of_an_export_stays_apart(archive, seed):
    chance = random.Random(seed)
    titles = chance.sample(ONE_COMPANY, chance.randint(5, 10))
    archive.add(spread([title.format("Norvale") for title in titles], chance.randint(0, 9)))
    assert len(archive.storylines()) == len(titles)


def test_an_affair_within_an_export_is_still_found(archive):
    titles = [title.format("Norvale") for title in ONE_COMPANY]
    archive.add(spread([*titles, "Norvale appeals against cookie banner fine"], 6))
    assert sorted(each.articles for each in archive.storylines()) == [1] * 11 + [2]


def test_an_export_added_in_parts_stays_apart(archive):
    rows = spread([title.format("Norvale") for title in ONE_COMPANY], 6)
    for part in (rows[:6], rows[6:9], *([row] for row in rows[9:])):
        archive.add(part)
    assert len(archive.storylines()) == len(rows)


def test_headlines_on_one_affair_hold_together_though_all_share_its_name(archive):
    titles = [
        "Valdora earthquake kills 12",
        "Rescuers search rubble after Valdora earthquake",
        "Valdora earthquake toll rises to 31",
        "Girl pulled alive from Valdora rubble",
        "Aid reaches Valdora earthquake survivors",
        "Valdora buries its earthquake dead",
    ]
    archive.add(spread(titles, 1))
    assert len(archive.storylines()) == 1


def test_one_bank_s_affairs_are_never_mixed_and_mostly_whole(archive):
    found = affairs_found(archive, BANK)
    assert all(len(set(affairs)) == 1 for affairs in found)
    assert len(found) <= len(BANK) + 1


@pytest.mark.xfail(reason="two one-sentence reports five weeks apart that share no name stay apart")
def test_one_bank_s_four_affairs_are_four_storylines(archive):
    assert affairs_found(archive, BANK) == as_told(BANK)


def test_two_typhoons_are_two_storylines(archive):
    affairs = {
        name: [
            (f"{month}-{day:02}", f"台风“{name}”逼近{province} 多地启动应急响应",
             f"中央气象台{day}日发布台风橙色预警，今年第{number}号台风“{name}”正向{province}沿海靠近，"
             f"预计将在{city}一带登陆。{province}已启动防台风二级应急响应，渔船全部回港避风。"),
            (f"{month}-{day + 2:02}", f"台风“{name}”在{province}{city}登陆",
             f"今年第{number}号台风“{name}”于{day + 2}日上午在{province}{city}沿海登陆，最大"
             f"风力13级。受“{name}”影响，{city}出现大暴雨，部分列车停运。"),
            (f"{month}-{day + 4:02}", f"“{name}”减弱 {province}抓紧恢复生产",
             f"台风“{name}”{day + 4}日减弱为热带低压，气象台停止编号。{province}{city}正抢修"
             f"供电线路，转移的群众陆续返家。"),
        ]
        for name, number, province, city, month, day in [
            ("青鸾", 4, "广东", "湛江", "07", 6),
            ("木棉", 6, "浙江", "温州", "07", 24),
        ]
    }  # fmt: skip
    assert affairs_found(archive, affairs) == as_told(affairs)


def test_two_officials_expulsions_are_two_storylines(archive):
    affairs = {
        name: [
            (first, f"{post}{name}被开除党籍和公职",
             f"经批准，纪委监委对{post}{name}严重违纪违法问题立案审查调查。经查，{name}丧失理想信念，"
             f"利用职务便利在{field}方面为他人谋利，并收受财物。决定给予{name}开除党籍、开除公职处分。"),
            (second, f"{name}涉嫌受贿被提起公诉",
             f"{post}{name}涉嫌受贿一案，已由{city}市检察院提起公诉。检方指控，{name}在{field}"
             f"方面为他人提供帮助，非法收受财物，数额特别巨大。"),
        ]
        for name, post, field, city, first, second in [
            ("周启铭", "临川省原副省长", "矿产开发", "洛阳", "03-04", "05-20"),
            ("何文韬", "江岳银行原行长", "贷款审批", "烟台", "03-18", "06-09"),
        ]
    }  # fmt: skip
    assert affairs_found(archive, affairs) == as_told(affairs)


def test_four_leaders_visits_are_four_storylines(archive):
    affairs = {
        guest: [
            (f"{month}-03", f"应林远山邀请 {country}总统将访华",
             f"外交部发言人宣布：应国家主席林远山邀请，{country}总统{guest}将于6日至8日对中国进行国事访问。"),
            (f"{month}-06", f"林远山同{country}总统会谈",
             f"国家主席林远山6日在人民大会堂同来华进行国事访问的{country}总统{guest}举行会谈。林远山指出，"
             f"中方愿同{country}深化{field}合作，推动两国关系不断发展。{guest}表示，{country}愿加强"
             f"{field}交流。会谈后，两国元首共同见证签署多项合作文件。"),
        ]
        for country, guest, field, month in [
            ("智利", "卡尔沃", "矿业", "03"),
            ("肯尼亚", "奥东戈", "铁路", "04"),
            ("芬兰", "科尔霍宁", "教育", "05"),
            ("秘鲁", "萨拉斯", "港口", "06"),
        ]
    }  # fmt: skip
    assert affairs_found(archive, affairs) == as_told(affairs)


def feed(items):
    return [
        {"title": title, "text": text, "date": f"2025-03-04T{9 + i:02}:00Z", "source": "Observer"}
        for i, (title, text) in enumerate(items)
    ]


def test_one_shared_word_makes_no_event(archive):
    titles = [
        "Daily Covid-19 deaths reach new peak but ministers reject curfew",
        "Jailed financier is in hospital with Covid-19 a week after sentence",
        "Choir wins regional prize",
        "Cannery to hire 80",
    ]
    archive.add(feed((title, "") for title in titles))
    assert len(archive.events()) == 4


def test_a_shared_stub_makes_no_event(archive):
    items = [
        (57, 9, "Larkspur 2.0 Released"),
        (57, 9, "Why cities keep losing their trees"),
        (88, 12, "A history of the paper clip"),
        (140, 44, "Notes on sourdough chemistry"),
    ]
    archive.add(feed((f"{n} - {title}", f"{n} points, {m} comments") for n, m, title in items))
    assert len(archive.storylines()) == 4


NEWS = [
    ("Eastmere bridge shut after cracks found", "Engineers found cracks in two piers on Monday."),
    ("Choir wins regional prize", "The youth choir took first place on Saturday."),
    ("Bin collections move to Friday", "Rubbish will be collected a day later from April."),
    ("Cannery to hire 80", "The fish cannery is adding a night shift."),
]
SITE_TEXT = (
    "Our newsroom is owned by a trust of harbour families and has covered the estuary towns, their"
    " councils, courts and clubs since the great flood, with reporters in Wick and Saltby."
)


def test_a_shared_footer_makes_no_event(archive):
    archive.add(feed((title, f"{text} {SITE_TEXT}") for title, text in NEWS))
    assert len(archive.storylines()) == 4


def test_a_site_s_blurb_in_place_of_the_text_makes_no_event(archive):
    archive.add(feed((title, SITE_TEXT) for title, _ in NEWS))
    assert len(archive.storylines()) == 4


@pytest.mark.xfail(strict=True, reason="articles are compared by their words, not their meaning")
def test_a_paraphrase_with_hardly_a_word_in_common_is_one_event(archive):
    archive.add(
        {"title": title, "text": text, "date": "2025-03-04", "source": source}
        for title, text, source in [
            (
                "Crane topples at Lisbon dock",
                "A crane collapsed at a Lisbon dock on Tuesday, injuring three workers.",
                "Harbour Ledger",
            ),
            (
                "Three hurt in port accident in Portuguese capital",
                "Three dockers were hurt on Tuesday when lifting equipment fell at the port of the"
                " Portuguese capital.",
                "Wick Observer",
            ),
        ]
    )
    assert len(archive.events()) == 1


def test_near_identical_articles_of_one_day_are_one_storyline_across_batches(archive, monkeypatch):
    monkeypatch.setattr(linking, "_BATCH_ARTICLES", 150)
    archive.add(
        {
            "title": "Valdora dam bursts after week of rain",
            "text": "The Valdora dam burst on Tuesday after a week of rain, flooding farms along"
            f" the Orsk river. Rescuers have moved {1000 + i} residents to higher ground.",
            "date": "2025-03-04",
        }
        for i in range(300)
    )
    assert len(archive.storylines()) == 1
