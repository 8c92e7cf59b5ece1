"""Read a study's YAML file."""

from pathlib import Path
from typing import Any

import yaml

from ..errors import InputError
from ..files import read_text


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        own = [key for key, _ in node.value if isinstance(key, yaml.ScalarNode)]
        seen = set()
        for key in own:
            if key.value in seen:
                raise yaml.MarkedYAMLError(
                    None, None, f"{key.value} is given twice", key.start_mark
                )
            seen.add(key.value)
        for key, value in node.value:
            if key.value == "published" and isinstance(value, yaml.ScalarNode):
                value.tag = "tag:yaml.org,2002:str"  # Its trailing zeros show how it was rounded.
        return super().construct_mapping(node, deep)


def read_study(path: Path) -> dict[str, Any]:
    try:
        # Text pasted from a web page has no-break spaces, which YAML takes for letters.
        given = yaml.load(read_text(path).replace("\xa0", " "), _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}, line {line}: {error.problem}") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path} is not YAML: {error}") from None
    if not isinstance(given, dict):
        raise InputError(
            f"{path} is {'not a study: expected keys and values' if given else 'empty'}"
        )
    return given
