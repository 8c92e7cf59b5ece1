"""Read overrides with Hydra's grammar, and write a sweep out as its single values."""

import re
from itertools import accumulate, islice

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import (
    ChoiceSweep,
    Glob,
    Override,
    Quote,
    QuotedString,
    RangeSweep,
)
from hydra.errors import HydraException

from ...errors import InputError
from ...files import is_file, safe_name
from ...limits import DEEPEST_NESTING, LONGEST_LINE
from ...places import group_files
from .study_files import NOT_A_CHARACTER, TOO_DEEP

MOST_RUNS = 1000  # In a sweep.
TOO_MANY_RUNS = f"a sweep can have at most {MOST_RUNS:,} runs"
GROUPS = ("scale", "agent", "study")  # The folders of conf/.
NESTING = dict.fromkeys("[{(", 1) | dict.fromkeys("]})", -1)
STUDY_IN_KEY = re.compile(r"^([+~]*studies\.)([^.=]+)")
NAME = re.compile(r"""\s*(?:('[^']*'|"[^"]*")|([^,\[\]\s][^,\[\]]*))""")  # Quoted, or bare.


def parse(line: str) -> Override:
    """Hydra wants quotes round a name with an accent or a bracket. Here they can be left out."""
    _check_text(line)
    line = STUDY_IN_KEY.sub(lambda found: found[1] + safe_name(found[2]), line)
    key, equals, value = line.partition("=")
    spellings = [line]
    if key == "study" and is_file(value):
        spellings = [f"study={_quoted(value)}"]
    elif equals and key in (*GROUPS, "run"):
        spellings.append(f"{key}={NAME.sub(lambda name: name[1] or _quoted(name[2]), value)}")
    for spelling in spellings:
        try:
            return OverridesParser.create().parse_override(spelling)
        except HydraException:
            continue
    advice = """; text with accents or brackets needs quotes, as in "KEY='é'\"""" if equals else ""
    raise InputError(f"an override is KEY=VALUE, as in scale=paper or seed=2{advice}")


def swept(line: str, override: Override) -> list[str]:
    """The line for each value of a sweep."""
    key, sweep = override.get_key_element(), override.value()
    if isinstance(sweep, Glob) and key in GROUPS:
        values = sweep.filter(list(group_files(key)))
    elif isinstance(sweep, ChoiceSweep | RangeSweep):
        sweep.shuffle = False  # Hydra would list a range of any size.
        try:
            values = list(islice(override.sweep_string_iterator(), MOST_RUNS + 1))
        except (HydraException, ValueError):
            raise InputError("the step of a range cannot be 0") from None
    else:
        raise InputError("a sweep lists its values, as in seed=1,2 or seed=range(1,9)")
    if not values:
        raise InputError("the sweep has no values")
    if key in GROUPS and "'" not in line:  # A run has the same name in a sweep as by itself.
        values = [value.strip("'") for value in values]
    return [f"{key}={value}" for value in values]


def _quoted(name: str) -> str:
    return QuotedString(name.strip(), Quote.single).with_quotes()


def _check_text(line: str) -> None:
    """Hydra's parser is slow on a long line, and recursive."""
    if len(line) > LONGEST_LINE:
        raise InputError(f"an override can have at most {LONGEST_LINE:,} characters")
    depths = accumulate(NESTING.get(sign, 0) for sign in line)
    if max(line.partition("=")[0].count("."), *depths, 0) > DEEPEST_NESTING:
        raise InputError(TOO_DEEP)
    if NOT_A_CHARACTER.search(line):
        raise InputError("an override must be text in UTF-8")
