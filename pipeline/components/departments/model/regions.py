"""Where a reader lives: states by their full names, and other countries after them."""

from dataclasses import dataclass
from difflib import get_close_matches

from pipeline.components.departments.model.data import DataRow, verbatim
from pipeline.source.prose import Prose
from pipeline.wargame.names import filed

USA, CANADA = "United States", "Canada"
_STATES = (
    "AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut, "
    "DE Delaware, DC District of Columbia, FL Florida, GA Georgia, HI Hawaii, ID Idaho, "
    "IL Illinois, IN Indiana, IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine, "
    "MD Maryland, MA Massachusetts, MI Michigan, MN Minnesota, MS Mississippi, MO Missouri, "
    "MT Montana, NE Nebraska, NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico, "
    "NY New York, NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, "
    "PA Pennsylvania, RI Rhode Island, SC South Carolina, SD South Dakota, TN Tennessee, "
    "TX Texas, UT Utah, VT Vermont, VA Virginia, WA Washington, WV West Virginia, WI Wisconsin, "
    "WY Wyoming, AS American Samoa, GU Guam, MP Northern Mariana Islands, PR Puerto Rico, "
    "VI Virgin Islands, AA Armed Forces Americas, AE Armed Forces Europe, "
    "AP Armed Forces Pacific"
)
_PROVINCES = (
    "AB Alberta, BC British Columbia, MB Manitoba, NB New Brunswick, "
    "NL Newfoundland and Labrador, NT Northwest Territories, NS Nova Scotia, NU Nunavut, "
    "ON Ontario, PE Prince Edward Island, QC Quebec, SK Saskatchewan, YT Yukon"
)
_COUNTRIES = {
    **dict.fromkeys(("us", "usa", "unitedstates", "unitedstatesofamerica"), USA),
    **dict.fromkeys(("uk", "gb", "unitedkingdom"), "United Kingdom"),
    "canada": CANADA,
}


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, filed(text)))


# By code and by name: the full name, and the country.
_KNOWN = {
    _plain(spelling): (entry[3:], country)
    for entries, country in ((_STATES, USA), (_PROVINCES, CANADA))
    for entry in entries.split(", ")
    for spelling in (entry[:2], entry[3:])
}


def is_state(text: str) -> bool:
    """Whether it is the name of a state or province, or its code in capitals."""
    return _plain(text) in _KNOWN and (len(_plain(text)) > 2 or text.isupper())


@dataclass(frozen=True)
class Region:
    """A heading of the list: a state at home, or a country abroad."""

    name: Prose | None
    is_abroad: bool

    @property
    def order(self) -> tuple[bool, bool, str]:
        return self.is_abroad, not self.name, filed(self.name.plain) if self.name else ""


def home_of(settings: DataRow) -> str:
    return _country(settings.text("home")) or USA


def _country(typed: str) -> str:
    return _COUNTRIES.get(_plain(typed), typed)


def region_of(row: DataRow, column: str, home: str) -> tuple[Region, str]:
    """A row's heading, and its state's full name, by which rows abroad are sorted."""
    typed, country = row.text(column), _country(row.text("country"))
    state, within = _KNOWN.get(_plain(typed), (typed, ""))
    # WA is also in Australia, and a magazine at home there means that one.
    if within != (country or (within if home in (USA, CANADA) else home)):
        state, within = typed, ""
    country = country or within or home
    if _plain(country) != _plain(home):
        country = row.source.words.term("country", country)
        return Region(verbatim(country, row.place_of("country")), True), state
    return Region(verbatim(state, row.place_of(column)) if state else None, False), state


def checked_region_of(row: DataRow, column: str, home: str) -> tuple[Region, str]:
    """Like `region_of`, for a list in which everyone at home must name a real state."""
    region, state = region_of(row, column, home)
    typed = row.text(column)
    if region.is_abroad or home not in (USA, CANADA) or _plain(typed) in _KNOWN:
        return region, state
    hint = 'Give its postal code or full name; for a reader abroad, give "country".'
    near = get_close_matches(_plain(typed), [key for key in _KNOWN if len(key) > 2], 1, 0.75)
    if not typed:
        row.error("missing-key", f'"{column}" or "country" is needed', hint)
    elif near or len(_plain(typed)) < 3 or "country" in row:
        hint = f'Did you mean "{_KNOWN[near[0]][0]}"?' if near else hint
        row.error("unknown-state", f'there is no state "{typed}"', hint, column)
    else:
        row.warning("unknown-state", f'"{typed}" is no state, so it is listed abroad', hint, column)
    return Region(region.name, True), ""
