import random

import pytest

TITLE = "临川港因大雾暂停作业"
BODY = [
    "受大雾影响，临川港周二上午暂停全部装卸作业，外锚地已有42艘货轮等待进港。",
    "港务部门表示，能见度恢复到一千米以上后将分批放行。",
    "影响仍在扩大",
    "港区周边的集装箱卡车已排起约三公里长队，交警在两个路口实施临时分流。",
    "多家货运代理公司通知客户，本周的交货时间可能推迟两到三天。",
]
RUMOUR = "听说港口老板早就跑路了，根本不是大雾的问题，大家千万不要相信这种说法。"
LAYOUTS = {
    "paragraphs": "".join(f"<p>{line}</p>" for line in BODY),
    "breaks": "<br><br>".join(BODY),
    "sections": "".join(f"<section><section><p>{line}</p></section></section>" for line in BODY),
    "parts": "".join(
        f'<div class="part">{"".join(f"<p>{line}</p>" for line in part)}</div>'
        for part in (BODY[:2], BODY[2:])
    ),
}
FURNITURE = [
    '<ul><li><a href="/1">女歌手下月在海岛举行婚礼，嘉宾名单曝光！</a></li></ul>' * 9,
    "<div><div>推荐新闻</div><ul><li>某球队客场三比一取胜</li><li>新款手机下周发布</li></ul></div>",
    f'<div id="comments">{f"<p>{RUMOUR}</p>" * 12}</div>',
    f"<div>{f'<div><div>网友 2025-03-05 10:00</div><p>{RUMOUR}</p></div>' * 12}</div>",
    f'<div style="display:none"><p>{RUMOUR}</p></div>',
    '<h3><a href="/2">女歌手下月在海岛举行婚礼</a></h3>',
]


def page(body=LAYOUTS["paragraphs"], byline="", head="", after="", tab=TITLE):
    return (
        f'<html><head><meta charset="utf-8"><title>{tab}</title>{head}</head><body>'
        f'<div><a href="/">首页</a><a href="/a">财经</a></div><div><h2>{TITLE}</h2>'
        f'<div>{byline}</div><div id="main">{body}</div>{after}</div></body></html>'
    )


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_article_alone_is_kept_whatever_stands_around_it(read, layout, seed):
    after = "".join(random.Random(seed).sample(FURNITURE, 3))
    body = f"<p>原标题：大雾锁港</p>{LAYOUTS[layout]}<p>（责任编辑：王喆）</p>"
    (row,) = read("a.html", page(body, "2025年03月04日 09:00 来源：晚报", after=after))
    assert (row.title, row.text.split("\n\n"), row.date) == (TITLE, BODY, "2025-03-04T09:00:00")


@pytest.mark.parametrize(
    ("parts", "outlet"),
    [
        ({"head": '<meta name="Copyright" content="临川日报版权所有">'}, "临川日报"),
        ({"tab": f"{TITLE}_港口频道_临川日报"}, "临川日报"),
        ({"byline": "来源：临川日报"}, "临川日报"),
        ({"after": "<p>Copyright © 1999-2025 临川日报 版权所有</p>"}, "临川日报"),
        ({"head": '<link rel="canonical" href="https://m.thepaper.cn/1">'}, "澎湃新闻"),
    ],
)
def test_the_outlet_is_its_plain_name(read, parts, outlet):
    assert read("a.html", page(**parts))[0].source == outlet


def test_a_post_on_a_platform_has_its_accounts_name_and_its_scripts_time(read):
    head = '<meta property="og:site_name" content="微信公众平台">'
    head += '<script>var ct = "1741050000";</script>'
    (row,) = read("a.html", page(head=head, byline='<a id="js_name">临川日报</a> <em>昨天</em>'))
    assert (row.source, row.date) == ("临川日报", "2025-03-04T09:00:00+08:00")


def test_a_page_of_links_has_no_article(read):
    assert read("a.html", page(FURNITURE[0]))[0].reason == "no article was found in the page"
