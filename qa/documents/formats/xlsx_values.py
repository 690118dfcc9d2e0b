"""Shows a cell's value as its number format does. Rare formats give the plain value."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

CHINESE_DATE_FORMATS = {
    14: "yyyy/m/d",
    22: "yyyy/m/d h:mm",
    30: "m-d-yy",
    31: "yyyy年m月d日",
    **dict.fromkeys([32, 34, 55], "h时mm分"),
    **dict.fromkeys([33, 35, 56], "h时mm分ss秒"),
    **dict.fromkeys([27, 36, 50, 52, 57], "yyyy年m月"),
    **dict.fromkeys([28, 29, 51, 53, 54, 58], "m月d日"),
}
"""Built-in formats that depend on the locale, by id. A file holds only the id."""

_LITERAL = r'"[^"]*"|\\.|[_*].|\[[^\]]*\]'
_NUMBER_TOKEN = re.compile(rf"{_LITERAL}|(?i:general)|[#0?][#0?,]*(?:\.[#0?]*)?,*|.")
_DATE_TOKEN = re.compile(rf"(?i){_LITERAL}|AM/PM|上午/下午|y+|m+|d+|h+|s+|a{{3,}}|\.0+|.")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def display(value: object, number_format: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, number_format)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        clock = f"{minutes // 60}:{minutes % 60:02}"
        return f"{clock}:{seconds:02}" if "s" in number_format else clock
    if isinstance(value, time):
        value = datetime.combine(date(1900, 1, 1), value)
    return _moment(value, number_format) if isinstance(value, datetime) else str(value)


def _number(value: float, number_format: str) -> str:
    exact = Decimal(f"{value:.15g}" if isinstance(value, float) else value)
    sections = number_format.split(";")
    section = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    tokens = _NUMBER_TOKEN.findall(sections[section])
    digits = [token for token in tokens if token[0] in "#0?" or token.lower() == "general"]
    if len(digits) != 1 or not digits[0].strip("?") or re.search(r"\[[<>=]", number_format):
        return f"{exact:f}"
    shown = _digits(abs(exact).scaleb(2 * tokens.count("%")), digits[0])
    sign = "-" if value < 0 and (section == 0 or not {"-", "("} & set(sections[1])) else ""
    return sign + "".join(shown if token in digits else _literal(token) for token in tokens).strip()


def _digits(value: Decimal, pattern: str) -> str:
    if pattern.lower() == "general":
        return f"{value:f}"
    whole, _, fraction = pattern.rstrip(",").partition(".")
    value = value.scaleb(-3 * (len(pattern) - len(pattern.rstrip(","))))
    rounded = _ROUNDING.quantize(value, Decimal(1).scaleb(-len(fraction)))
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    return before.zfill(whole.count("0")) + ("." + after if after else "")


def _moment(moment: datetime, number_format: str) -> str:
    if "[$-F800]" in number_format.upper() or "x-sysdate" in number_format:
        number_format = CHINESE_DATE_FORMATS[31]  # The system's long date.
    tokens = _DATE_TOKEN.findall(number_format.split(";")[0])
    codes = [token.lower() for token in tokens]
    is_twelve_hour = "am/pm" in codes or "上午/下午" in codes
    hour = (moment.hour - 1) % 12 + 1 if is_twelve_hour else moment.hour
    weekday = "一二三四五六日"[moment.weekday()]
    numbers = {"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    shown = {
        **{code: str(number) for code, number in numbers.items()},
        **{code * 2: f"{number:02}" for code, number in numbers.items()},
        **{"yy": f"{moment:%y}", "yyyy": str(moment.year), "aaa": weekday},
        **{"mmm": f"{moment:%b}", "mmmm": f"{moment:%B}", "aaaa": f"星期{weekday}"},
        **{"ddd": f"{moment:%a}", "dddd": f"{moment:%A}"},
        **{
            "am/pm": ["AM", "PM"][moment.hour // 12],
            "上午/下午": ["上午", "下午"][moment.hour // 12],
        },
    }
    pieces = []
    for index, (token, code) in enumerate(zip(tokens, codes, strict=True)):
        beside_clock = {"h", "hh"} & set(codes[:index][-2:]) or {"s", "ss"} & set(codes[index:][:3])
        if code in ("m", "mm") and beside_clock:
            pieces.append(str(moment.minute).zfill(len(code)))
        else:
            pieces.append(shown.get(code) or _literal(token))
    return "".join(pieces).strip()


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]  # A currency sign, then a locale.
    if token[0] in "[_*":
        return ""
    return token.strip('"').removeprefix("\\")
