"""Read a study's YAML file."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from ...errors import InputError
from ...files import read_text
from ...limits import DEEPEST_NESTING, LARGEST_STUDY

TAG = "tag:yaml.org,2002:"
TEXT = f"{TAG}str"
# YAML would also take 1:30 for 90, and fail on 0x_ or on thousands of digits.
NUMBER = re.compile(r"(?![-+]?0[bx]_*$)[^:]{1,100}")
PADDED = re.compile(r"[-+]?0[0-9][0-9_]{0,98}")  # YAML would take 010 for 8, and 080 for text.
THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}(\.[0-9]*)?")
NOT_A_CHARACTER = re.compile("[\0\ud800-\udfff]")  # An escape can give these.
TOO_DEEP = f"lists and mappings can be nested at most {DEEPEST_NESTING} deep"


class _Extent(NamedTuple):
    """Of a value, with its aliases written out."""

    characters: int
    depth: int


class _Loader(yaml.SafeLoader):
    """It makes only text, numbers, truths, lists and mappings, and measures them as it goes."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.extents: dict[yaml.Node, _Extent] = {}

    def resolve(self, kind: Any, value: Any, implicit: Any) -> str:
        tag = super().resolve(kind, value, implicit)
        name = tag.removeprefix(TAG)
        is_odd = name in ("int", "float") and not NUMBER.fullmatch(value)
        if kind is yaml.ScalarNode and implicit[0] and PADDED.fullmatch(value):
            return f"{TAG}int"
        return TEXT if is_odd or name in ("timestamp", "value", "yaml") else tag

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()
        if (tag := getattr(event, "tag", None)) not in (None, TEXT):
            raise _fault(
                f"a study is plain data, with no tag such as {tag.replace(TAG, '!!')}", event
            )
        if NOT_A_CHARACTER.search(getattr(event, "value", "")):
            raise _fault("an escape here stands for no character", event)
        node: Any = super().compose_node(parent, index)
        if not isinstance(event, yaml.AliasEvent):
            _refuse_thousands(node)
            self.extents[node] = self._measured(node)
        elif node not in self.extents:
            raise _fault(f"*{event.anchor} is used inside itself", event)
        return node

    def _measured(self, node: yaml.Node) -> _Extent:
        if isinstance(node, yaml.ScalarNode):
            return _Extent(len(node.value) + 1, 0)
        pairs = node.value if isinstance(node, yaml.MappingNode) else [node.value]
        parts = [self.extents[part] for pair in pairs for part in pair]
        characters = 1 + sum(part.characters for part in parts)
        depth = 1 + max((part.depth for part in parts), default=0)
        if characters > LARGEST_STUDY:
            limit = f"{LARGEST_STUDY / 1e6:g} MB"
            raise _fault(
                f"with its aliases written out, the study passes the limit of {limit}", node
            )
        if depth > DEEPEST_NESTING:
            raise _fault(TOO_DEEP, node)
        return _Extent(characters, depth)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        own = [key for key, _ in node.value if isinstance(key, yaml.ScalarNode)]
        seen = set()
        for key in own:
            if key.value in seen:
                raise _fault(f"{key.value} is given twice", key)
            seen.add(key.value)
        for key, value in node.value:
            if key.value == "published" and isinstance(value, yaml.ScalarNode):
                value.tag = TEXT  # Its trailing zeros show how it was rounded.
        return super().construct_mapping(node, deep)


def _whole_number(loader: _Loader, node: yaml.ScalarNode) -> int:
    is_padded = PADDED.fullmatch(node.value)
    return int(node.value.replace("_", "")) if is_padded else loader.construct_yaml_int(node)


_Loader.add_constructor(f"{TAG}int", _whole_number)


def _refuse_thousands(node: yaml.Node) -> None:
    """In brackets a comma ends a value. `[100,200]` is two, but `[1,500, 2,500]` is hardly four."""
    if isinstance(node, yaml.ScalarNode):
        return
    is_mapping = isinstance(node, yaml.MappingNode)
    items = [part for pair in node.value for part in pair] if is_mapping else node.value
    gaps = [(a, b, b.start_mark.index - a.end_mark.index) for a, b in pairwise(items)]
    is_spaced = is_mapping or any(gap > 1 for _, _, gap in gaps)
    for a, b, gap in gaps:
        are_plain = all(isinstance(each, yaml.ScalarNode) and not each.style for each in (a, b))
        if gap != 1 or not are_plain or not THOUSANDS.fullmatch(text := f"{a.value},{b.value}"):
            continue
        if is_spaced or b.value.startswith("0"):
            one, two = text.replace(",", ""), text.replace(",", ", ")
            raise _fault(f"{text} may be one number or two; write {one} or {two}", a)


def _fault(cause: str, at: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(None, None, cause, at.start_mark)


def read_study(path: Path) -> dict[str, Any]:
    # Text pasted from a web page has no-break spaces, which YAML takes for letters.
    text = read_text(path, LARGEST_STUDY).replace("\xa0", " ")
    try:
        given = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}, line {line}: {error.problem}") from None
    except RecursionError:
        raise InputError(f"{path}: {TOO_DEEP}") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # The last two from "\U99999999".
        raise InputError(f"{path} is not YAML: {error}") from None
    if not isinstance(given, dict):
        raise InputError(
            f"{path} is {'not a study: expected keys and values' if given else 'empty'}"
        )
    return given
