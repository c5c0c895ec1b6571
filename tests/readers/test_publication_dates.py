from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.errors import InputError
from newsloom.readers import ReadOptions, read_rows


def dates(*written, fetched=None, **options):
    rows = [{"title": "T", "date": each, "抓取时间": fetched} for each in written]
    return [row.date for row in read_rows(rows, ReadOptions(**options))]


@pytest.mark.parametrize(
    "written",
    [
        *(
            "2025/3/4",
            "2025.03.04",
            "20250304",
            "2025 年 3 月 4 日",
            "２０２５－０３－０４",
            "4-Mar-25",
        ),
        *("March 4, 2025 Tuesday", "4th March 2025", "4 mars 2025", 45720, datetime(2025, 3, 4)),
    ],
)
def test_a_day_stays_a_day_in_any_zone(written):
    assert dates(written) == dates(written, timezone="Asia/Shanghai") == ["2025-03-04"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2025年3月4日 星期二 下午3点5分", "2025-03-04T15:05:00"),
        ("2025-03-0409:15 来源：晚报", "2025-03-04T09:15:00"),
        (45720.385416, "2025-03-04T09:15:00"),
        (1741079700000, "2025-03-04T09:15:00+00:00"),
        ("Tue Mar 04 2025 09:15:00 GMT+0800 (China Standard Time)", "2025-03-04T09:15:00+08:00"),
        ("July 4, 2025, 9:15 p.m. ET", "2025-07-04T21:15:00-04:00"),
        ("Tue, 04 Mar 2025 09:00:00 CST", "2025-03-04T09:00:00"),
    ],
)
def test_a_time_has_an_offset_only_if_its_zone_is_certain(written, expected):
    assert dates(written) == [expected]


@pytest.mark.parametrize("zone", ["Asia/Shanghai", "+08:00"])
def test_a_sources_zone_settles_beijing_time(zone):
    written = ("2025-03-04 07:00", "Tue, 04 Mar 2025 09:00:00 CST", "2025-03-04T07:00:00-05:00")
    assert dates(*written, timezone=zone) == [
        "2025-03-04T07:00:00+08:00",
        "2025-03-04T09:00:00+08:00",
        "2025-03-04T07:00:00-05:00",
    ]


@pytest.mark.parametrize(
    "written",
    ["March 2025", "2025", "3月4日", "昨天", "10:30", "2025-02-30", "03 04 2025", "Up 4 in 2026"],
)
def test_a_date_is_never_invented_and_the_user_is_told(written, caplog):
    (row,) = read_rows([{"title": "T", "date": written}])
    assert (row.date, row.extra) == (None, {"raw_date": written})
    assert "left undated" in caplog.text


def test_relative_dates_count_from_the_crawl():
    written = ("刚刚", "3小时前", "昨天", "今天 09:15", "12月31日 08:00")
    assert dates(*written, fetched="2025-03-10 12:00") == [
        "2025-03-10T12:00:00",
        "2025-03-10T09:00:00",
        "2025-03-09",
        "2025-03-10T09:15:00",
        "2024-12-31T08:00:00",
    ]


def test_a_date_later_than_the_crawl_is_flagged():
    rows = [
        {"title": "T", "date": f"2025-03-04T{hour}:00Z", "date_download": "2025-03-04T12:00Z"}
        for hour in (11, 20)
    ]
    assert ["dated_after_fetch" in row.extra for row in read_rows(rows)] == [False, True]


def test_a_later_row_settles_the_order_for_the_whole_column():
    assert dates("03/04/2025", None, "13/04/2025") == ["2025-04-03", None, "2025-04-13"]
    assert dates("03/04/25", "04/13/25", "05/04/25") == ["2025-03-04", "2025-04-13", "2025-05-04"]


def test_an_unsettled_order_stops_and_names_the_flag():
    with pytest.raises(InputError, match=r"row 1: the date '03/04/2025'.*--date-order"):
        dates("03/04/2025", "05/05/2025")


def test_a_column_in_both_orders_stops():
    with pytest.raises(InputError, match="both day-first"):
        dates("13/04/2025", "03/04/2025", "04/13/2025")


@pytest.mark.parametrize(
    ("order", "expected"), [("dmy", "2005-04-03"), ("mdy", "2005-03-04"), ("ymd", "2003-04-05")]
)
def test_the_flag_settles_the_order(order, expected):
    assert dates("03/04/05", date_order=order) == [expected]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.lists(st.dates(date(1975, 1, 1), date(2060, 1, 1)), max_size=4),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%Y年%m月%d日", "%b %d, %Y", "%d %B %Y"]),
)
def test_a_column_reads_the_same_however_it_is_spelled(days, spelling):
    days = [*days, date(2025, 3, 28)]
    assert dates(*(day.strftime(spelling) for day in days)) == [day.isoformat() for day in days]
