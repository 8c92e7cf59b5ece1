"""Compose the config with Hydra, from conf/ and a user's overrides."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from pathlib import Path
from typing import Any

from hydra import compose, initialize_config_dir
from hydra.core.config_store import ConfigStore
from hydra.core.override_parser.types import Override
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from ...analysis.specs import listed
from ...errors import InputError, located, unknown
from ...files import safe_name
from ...places import group_files, workflow_folder
from .extending import read_extended
from .overrides import MOST_RUNS, TOO_MANY_RUNS, parse, swept
from .schema import Ladder, Scale, Settings, Study, checked
from .study_files import read_study

KEYS = ("scale", "agent", "seed", "study", "run", "studies", "mlflow")
GROUPS = {"scale": "scale", "agent": "ladder"}  # Hydra's, and what each file in one is.
DEFAULTS = {"scale": "standard", "agent": "auto"}  # As in conf/config.yaml.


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
    ladder_name: str = DEFAULTS["agent"]

    def ladder_of(self, study: Study) -> dict[str, str | None]:
        if study.ladder is None:
            return self.ladder
        files = group_files("agent")
        if study.ladder not in files:
            raise unknown("ladder", study.ladder, files)
        given = read_study(files[study.ladder])
        with located(str(files[study.ladder])):
            return checked(Ladder, given).model_dump()

    def base_of(self, name: str) -> str:
        """The study of this run whose claims that one judges again, if there is one."""
        study = self.studies[name]
        base = self.studies.get(study.extends)
        if base is None or base.extends or not study.claims:
            return ""
        return study.extends if base.claims == study.claims else ""


def compose_sweep(lines: Sequence[str]) -> list[Config]:
    """A config for each combination of the values that are swept, as by `seed=1,2`."""
    overrides = [*map(_parsed, lines)]
    choices = []
    for line, override in zip(lines, overrides, strict=True):
        with located(f"{line:.200}"):
            choices.append(swept(line, override) if override.is_sweep_override() else [line])
    if math.prod(map(len, choices)) > MOST_RUNS:
        raise InputError(TOO_MANY_RUNS)
    configs = [compose_config(_named_apart(each, lines)) for each in product(*choices)]
    return list({config.run: config for config in configs}.values())


def _named_apart(chosen: Sequence[str], given: Sequence[str]) -> list[str]:
    """With `run=a seed=1,2` the runs are a_seed-1 and a_seed-2, so each has its own folders."""
    others = [line for line in chosen if not _is_run(line)]
    varied = [line for line in others if line not in given]
    names = [_parsed(line).value() for line in chosen if _is_run(line)]
    if not varied or not names or not names[-1]:
        return list(chosen)
    name = "_".join([str(names[-1]), *varied]).replace("=", "-")
    return [*others, f"run={safe_name(name)}"]


def _is_run(line: str) -> bool:
    return line.lstrip("+").startswith("run=")


def compose_config(lines: Sequence[str]) -> Config:
    overrides = [*map(_parsed, lines)]
    for override in overrides:
        if override.is_sweep_override():
            raise InputError(f"{override.input_line:.200}: a run takes one value for each key")
    asked = _asked_studies([o for o in overrides if o.key_or_group == "study"])
    files = _study_files(asked)
    written = {name: read_extended(file) for name, file in files.items()}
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
    by_name = {*named, *(safe_name(Path(each).stem) for each in asked)}
    studies = {k: v for k, v in studies.items() if k in by_name or not _skips(v, settings.scale)}
    for name, study in studies.items():
        with located(str(files[name])):
            study.check_size(settings.scale)
    others = sorted({line for line in lines if not line.startswith(("scale=", "mlflow."))})
    run = settings.run or "_".join([settings.scale.name, *others]).replace("=", "-")
    return Config(
        run=safe_name(run),
        scale=settings.scale,
        ladder=settings.agent.model_dump(),
        seed=settings.seed,
        studies=studies,
        files={name: files[name] for name in studies},
        overrides=list(lines),
        mlflow_prefix=settings.mlflow.prefix,
        ladder_name=_ladder_name(overrides),
    )


def _skips(study: Study, scale: Scale) -> bool:
    return scale.name in study.skip_at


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
        override = parse(line)
        key = override.key_or_group
        if (top := key.partition(".")[0]) not in KEYS or override.package:
            raise unknown("key", top if top not in KEYS else line.partition("=")[0], KEYS)
        if key in KEYS and (override.is_delete() or key == "studies"):
            raise InputError(f"{key} cannot be replaced or deleted as a whole")
        if key == "scale.name":
            raise InputError("choose a scale as in scale=paper")
        is_one_file = key in GROUPS and not override.is_sweep_override()
        if is_one_file and str(override.value()) not in group_files(key):
            raise unknown(GROUPS[key], override.value(), group_files(key))
    return override


def _asked_studies(choices: list[Override]) -> list[str]:
    return [*map(str, listed(choices[-1].value()))] if choices else ["all"]


def _study_files(names: list[str]) -> dict[str, Path]:
    known = group_files("study")
    files: dict[str, Path] = {}
    for name in [each for given in names for each in (known if given == "all" else [given])]:
        if name not in known and not name.lower().endswith((".yaml", ".yml")):
            raise unknown("study", name, [*known, "all"])
        file = known.get(name) or Path(os.path.expanduser(name))  # noqa: PTH111  Path's may raise.
        if files.setdefault(safe_name(file.stem), file) != file:
            raise InputError(f"two studies are called {file.stem}: rename one")
    if not files:
        raise InputError("study names no study")
    return files


def _compose(overrides: list[Override], studies: dict[str, Any]) -> Any:
    chosen = _chosen(overrides)
    overrides = [override for override in overrides if not _is_choice(override)]
    try:
        ConfigStore.instance().store("chosen", studies, "loaded", package="studies")
        with initialize_config_dir(str(workflow_folder() / "conf"), version_base="1.3"):
            groups = ["+loaded=chosen", *(_option(group, chosen[group]) for group in GROUPS)]
            known = _plain(compose("config", groups))
            for group, model in (("scale", Scale), ("agent", Ladder)):
                with located(str(group_files(group)[chosen[group]])):
                    checked(model, known[group])
            for override in overrides:
                _check_key(override, known)
            lines = [str(override.input_line) for override in overrides]
            return _plain(compose("config", [*groups, *lines]))
    except (HydraException, OmegaConfBaseException) as error:
        raise InputError(str(error.__cause__ or error).partition("\n")[0]) from None


def _ladder_name(overrides: list[Override]) -> str:
    """With a rung replaced, it is no longer that ladder."""
    is_changed = any(each.key_or_group.startswith("agent.") for each in overrides)
    return "" if is_changed else _chosen(overrides)["agent"]


def _chosen(overrides: list[Override]) -> dict[str, str]:
    """The name of a file in each group."""
    return DEFAULTS | {o.key_or_group: str(o.value()) for o in overrides if _is_choice(o)}


def _is_choice(override: Override) -> bool:
    return override.key_or_group in GROUPS and not override.is_add()


def _option(group: str, name: str) -> str:
    """The override that chooses a file. Hydra's search path would put ours before a user's own."""
    file = group_files(group)[name]
    if file.is_relative_to(workflow_folder()):
        return f"{group}={name}"
    tree: dict[str, Any] = {"defaults": [DEFAULTS[group]]} | read_study(file)
    if group == "scale":
        tree["name"] = name  # A copy of another scale's file still has that one's.
    ConfigStore.instance().store("own", tree, group)
    return f"{group}=own"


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
