"""Compose the config with Hydra, from conf/ and a user's overrides."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from pathlib import Path
from typing import Any

from hydra import compose, initialize_config_dir
from hydra.core.config_store import ConfigStore
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from ..analysis.specs import listed
from ..errors import InputError, located, unknown
from ..files import safe_name
from ..limits import DEEPEST_NESTING, LONGEST_LINE
from ..places import group_files, workflow_folder
from .schema import Scale, Settings, Study, checked
from .study_files import NOT_A_CHARACTER, TOO_DEEP, read_study

KEYS = ("scale", "agent", "seed", "study", "run", "studies", "mlflow")
GROUPS = {"scale": "scale", "agent": "ladder"}  # Hydra's, and what each file in one is.


@dataclass(frozen=True)
class Config:
    run: str
    scale: Scale
    ladder: dict[str, str | None]  # The agent for each skill, unless the game's own is meant.
    seed: int
    studies: dict[str, Study]
    files: dict[str, Path]  # Of each study.
    overrides: list[str]
    mlflow_prefix: str | None = None


def compose_config(lines: Sequence[str]) -> Config:
    overrides = [*map(_parsed, lines)]
    files = _study_files([o for o in overrides if o.key_or_group == "study"])
    written = {name: read_study(file) for name, file in files.items()}
    studies = {name: _study(tree, str(files[name])) for name, tree in written.items()}
    overrides = [o for o in overrides if o.key_or_group != "study"]
    # Hydra is slow on large trees, so it is given only the studies that an override names.
    named = {
        o.key_or_group.split(".")[1] for o in overrides if o.key_or_group.startswith("studies.")
    }
    for name in named - studies.keys():
        raise unknown("study in this run called", name, studies)
    trees = {name: _with_defaults(written[name], studies[name].model_dump()) for name in named}
    composed = _compose(overrides, trees)
    for name, tree in composed.pop("studies").items():
        studies[name] = _study(tree, f"studies.{name}")
    settings = checked(Settings, {key: composed[key] for key in Settings.model_fields})
    for name, study in studies.items():
        with located(str(files[name])):
            study.check_size(settings.scale)
    others = sorted({line for line in lines if not line.startswith(("scale=", "mlflow."))})
    run = settings.run or "_".join([settings.scale.name, *others]).replace("=", "-")
    ladder = settings.agent.model_dump()
    prefix = settings.mlflow.prefix
    return Config(
        safe_name(run), settings.scale, ladder, settings.seed, studies, files, list(lines), prefix
    )


def _study(tree: Any, place: str) -> Study:
    with located(place):
        return checked(Study, tree)


def _with_defaults(written: Any, complete: Any) -> Any:
    """A file as it is written, but with every key there to be overridden."""
    if not isinstance(written, dict) or not isinstance(complete, dict):
        return written
    tree = complete | {str(k): _with_defaults(v, complete.get(k)) for k, v in written.items()}
    return tree | {"designs": _nested(tree["designs"])} if "designs" in complete else tree


def _nested(designs: Any) -> Any:
    """An override takes each dot for a step down, so `cards.boar.cost` has to be three."""
    if isinstance(designs, list):
        return [*map(_nested, designs)]
    if not isinstance(designs, dict):
        return designs
    names = [*map(str, designs)]
    if any(name.startswith(f"{other}.") for name in names for other in names):
        return designs  # A table is both replaced and changed.
    tree: dict[str, Any] = {}
    for name, value in designs.items():
        *steps, last = str(name).split(".")
        reduce(lambda node, step: node.setdefault(step, {}), steps, tree)[last] = value
    return tree


def _parsed(line: str) -> Override:
    with located(f"{line:.200}"):
        _check_text(line)
        try:
            override = OverridesParser.create().parse_override(line)
        except HydraException:
            raise InputError("an override is KEY=VALUE, as in scale=paper or seed=2") from None
        key = override.key_or_group
        if (top := key.partition(".")[0]) not in KEYS or override.package:
            raise unknown("key", top if top not in KEYS else line.partition("=")[0], KEYS)
        if override.is_sweep_override():
            raise InputError("a run takes one value for each key; a list is written [a,b]")
        if key in KEYS and (override.is_delete() or key == "studies"):
            raise InputError(f"{key} cannot be replaced or deleted as a whole")
        if key == "scale.name":
            raise InputError("choose a scale as in scale=paper")
        if key in GROUPS and str(override.value()) not in group_files(key):
            raise unknown(GROUPS[key], override.value(), group_files(key))
    return override


def _check_text(line: str) -> None:
    """Hydra's parser is slow on a long line, and recursive."""
    if len(line) > LONGEST_LINE:
        raise InputError(f"an override can have at most {LONGEST_LINE:,} characters")
    depths = accumulate((sign in "[{(") - (sign in "]})") for sign in line)
    if max(line.partition("=")[0].count("."), *depths, 0) > DEEPEST_NESTING:
        raise InputError(TOO_DEEP)
    if NOT_A_CHARACTER.search(line):
        raise InputError("an override must be text in UTF-8")


def _study_files(choices: list[Override]) -> dict[str, Path]:
    ours = group_files("study")
    names = [*map(str, listed(choices[-1].value()))] if choices else ["all"]
    files: dict[str, Path] = {}
    for name in [each for given in names for each in (ours if given == "all" else [given])]:
        if name not in ours and not name.lower().endswith((".yaml", ".yml")):
            raise unknown("study", name, [*ours, "all"])
        file = ours.get(name, Path(name))
        if files.setdefault(safe_name(file.stem), file) != file:
            raise InputError(f"two studies are called {file.stem}: rename one")
    if not files:
        raise InputError("study names no study")
    return files


def _compose(overrides: list[Override], studies: dict[str, Any]) -> Any:
    try:
        ConfigStore.instance().store("chosen", studies, "loaded", package="studies")
        with initialize_config_dir(str(workflow_folder() / "conf"), version_base="1.3"):
            known = _plain(compose("config", ["+loaded=chosen"]))
            for override in overrides:
                _check_key(override, known)
            lines = [str(override.input_line) for override in overrides]
            return _plain(compose("config", ["+loaded=chosen", *lines]))
    except (HydraException, OmegaConfBaseException) as error:
        raise InputError(str(error.__cause__ or error).partition("\n")[0]) from None


def _plain(tree: Any) -> Any:
    return OmegaConf.to_container(tree, resolve=False)  # `${...}` stays text, and runs nothing.


def _check_key(override: Override, tree: Any) -> None:
    if override.is_add() or override.is_force_add():
        return
    path = override.key_or_group.split(".")
    for depth, key in enumerate(path):
        if isinstance(tree, list):
            tree = {str(i): item for i, item in enumerate(tree)}
        if not isinstance(tree, dict) or key not in tree:
            with located(".".join(path[:depth])):
                raise unknown("key", key, tree if isinstance(tree, dict) else [])
        tree = tree[key]
