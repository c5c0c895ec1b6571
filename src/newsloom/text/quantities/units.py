"""How news spells units and currencies. Pint and the ECB's rates hold the factors."""

import re
from datetime import date
from functools import cache, lru_cache
from typing import Any

from newsloom.text.language import has_han

# Kind -> Pint's name, or the ISO currency code -> spellings. A final "s" is always allowed.
_SPELLINGS = {
    "mass": """
        milligram=milligram,mg,毫克 gram=gram,gramme,g,克 kilogram=kilogram,kilo,kg,千克,公斤
        tonne=tonne,ton,metric_ton,metric_tonne,吨,公吨 pound=lb,磅 ounce=ounce,oz,盎司
        jin=jin,catty,catties,斤 carat=carat,克拉""",
    "length": """
        millimeter=millimetre,millimeter,mm,毫米 centimeter=centimetre,centimeter,cm,厘米,公分
        meter=metre,meter,米,公尺 kilometer=kilometre,kilometer,km,km/h,kph,kmh,公里,千米
        mile=mile,mph,英里 foot=foot,feet,ft,英尺 inch=inch,inches,英寸 yard=yard
        nautical_mile=nautical_mile,海里 li=华里""",
    "area": """
        meter**2=square_metre,square_meter,sq_m,sqm,平方米,平米 hectare=hectare,公顷
        kilometer**2=square_kilometre,square_kilometer,sq_km,平方公里,平方千米 acre=acre,英亩
        mile**2=square_mile,sq_mile,平方英里 foot**2=square_foot,square_feet,sq_ft,平方英尺
        chinese_mu=mu,亩""",
    "volume": """
        milliliter=millilitre,milliliter,ml,毫升 liter=litre,liter,升,公升 gallon=gallon,加仑
        meter**3=cubic_metre,cubic_meter,立方米 oil_barrel=barrel""",
    "duration": """
        second=second,sec,秒,秒钟 minute=minute,min,分钟 hour=hour,hr,小时,个小时,个钟头
        day=day,天,日 week=week,周,星期,个星期 fortnight=fortnight month=month,个月
        year=year,年,周年 ten_years=decade century=century,centuries,个世纪""",
    "age": "year=year_old,years_old,岁,周岁",
    "power": """
        watt=watt,瓦 kilowatt=kilowatt,kw,千瓦 megawatt=megawatt,mw,兆瓦
        gigawatt=gigawatt,gw,吉瓦""",
    "energy": """
        kWh=kilowatt_hour,kwh,千瓦时,度电 MWh=megawatt_hour,mwh,兆瓦时
        GWh=gigawatt_hour,gwh,吉瓦时""",
    "data": "MB=megabyte,mb GB=gigabyte,gb TB=terabyte,tb",
    "temperature": """
        degC=degree,degrees_celsius,degrees_c,celsius,°c,c,°,℃,摄氏度,度
        degF=degrees_fahrenheit,degrees_f,fahrenheit,°f,℉,华氏度""",
    "share": """
        percent=%,percent,per_cent,pct,percentage_point,个百分点,百分点
        permyriad=basis_point,个基点 permille=‰""",
    "multiple": "times=fold,倍",
    "money": """
        USD=dollar,us_dollar,u.s._dollar,usd,美元,美金 EUR=euro,eur,欧元
        GBP=pound,pounds_sterling,british_pound,gbp,英镑 JPY=yen,japanese_yen,jpy,日元
        CNY=yuan,chinese_yuan,renminbi,rmb,cny,元,元人民币,人民币,块钱
        HKD=hong_kong_dollar,hkd,港元,港币,元港币 AUD=australian_dollar,aud,澳元
        CAD=canadian_dollar,cad,加元 NZD=new_zealand_dollar,新西兰元 KRW=korean_won,韩元
        SGD=singapore_dollar,新加坡元,新元 TWD=taiwan_dollar,新台币,元新台币,台币
        CHF=franc,swiss_franc,chf,瑞士法郎,瑞郎 INR=rupee,卢比 RUB=rouble,ruble,卢布
        THB=baht,泰铢 BRL=reais,雷亚尔 ZAR=rand,兰特 MXN=peso,比索 TRY=lira,里拉 PLN=zloty,zlotys
        SEK=kronor,swedish_kronor,瑞典克朗 NOK=norwegian_kroner,挪威克朗 DKK=danish_kroner,丹麦克朗
        MYR=ringgit,林吉特 IDR=rupiah,印尼盾""",
}
UNITS = {
    spelling.replace("_", " "): (kind, entry.partition("=")[0])
    for kind, table in _SPELLINGS.items()
    for entry in table.split()
    for spelling in entry.partition("=")[2].split(",")
}
CURRENCY_SIGNS = {
    **{"us$": "USD", "hk$": "HKD", "nz$": "NZD", "nt$": "TWD", "a$": "AUD", "c$": "CAD"},
    **{"s$": "SGD", "r$": "BRL", "$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR"},
    **{"₩": "KRW", "usd": "USD", "eur": "EUR", "gbp": "GBP", "rmb": "CNY", "人民币": "CNY"},
}
UNIT = "(?:{})(?:s?(?![a-z])|(?<![a-z]))".format(
    "|".join(
        re.escape(spelling).replace(r"\ ", " ?[ -] ?")
        for spelling in sorted(UNITS, key=len, reverse=True)
    )
)
_SYMBOLS = (
    "kg",
    "km",
    "cm",
    "mm",
    "feet",
    "inches",
    "mu",
    "jin",
    "lb",
    "°c",
    "°f",
    "square feet",
    "%",
)
_DEFINITIONS = (
    "jin = 500 * gram",
    "li = 500 * meter",
    "chinese_mu = hectare / 15",
    "permyriad = 1e-4",
    "ten_years = 10 * year",  # Pint's decade is logarithmic.
)


def read_unit(spelling: str) -> tuple[str, str]:
    """The kind and name of a unit that `UNIT` matched."""
    spelling = re.sub("[ -]+", " ", spelling)
    return UNITS.get(spelling) or UNITS[spelling[:-1]]


def unit_name(unit: str, *, chinese: bool) -> str:
    """How to write a unit after a number, with the space that English needs."""
    spellings = [spelling for spelling, (_, name) in UNITS.items() if name == unit]
    if chinese:
        return next((spelling for spelling in spellings if has_han(spelling)), unit)
    short = next((spelling for spelling in spellings if spelling in _SYMBOLS), None)
    return f" {unit if unit.isupper() else short or spellings[0] + 's'}"


def convert(value: float, unit: str, wanted: str) -> float:
    """The same amount in another unit of its kind."""
    if unit == wanted:
        return value
    offset, factor = _line(unit, wanted)
    return offset + factor * value


@lru_cache(maxsize=4096)
def exchange_rate(currency: str, wanted: str, day: date | None) -> float | None:
    """The ECB's rate on the nearest day that it covers; its newest rate if there is no day."""
    rates = _rates()
    if not {currency, wanted} <= rates.currencies:
        return None
    return float(rates.convert(1, currency, wanted, day))


@cache
def _line(unit: str, wanted: str) -> tuple[float, float]:
    zero, one = (_registry().Quantity(value, unit).to(wanted).magnitude for value in (0.0, 1.0))
    return zero, one - zero


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry()
    for definition in _DEFINITIONS:
        registry.define(definition)
    return registry


@cache
def _rates() -> Any:
    from currency_converter import CurrencyConverter

    return CurrencyConverter(
        fallback_on_wrong_date=True,
        fallback_on_missing_rate=True,
        fallback_on_missing_rate_method="last_known",
    )
