"""Find the source files that a job or an agent runs, by following imports without running them."""

import ast
import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import playspace

from .files import is_file

if TYPE_CHECKING:
    from .engine.game import Game

PACKAGE = Path(playspace.__file__).resolve().parent


def key_of(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:16]


def digest(file: Path) -> str:
    if file == PACKAGE:
        return key_of(*map(digest, sorted(files_in(PACKAGE))))
    try:
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()[:16]
    except (OSError, ValueError):
        return ""


def portable_name(file: str) -> str:
    """A name that survives moving the project or the install."""
    is_inside = f"{file}{os.sep}".startswith(f"{PACKAGE}{os.sep}")
    return file.removeprefix(str(PACKAGE)) if is_inside else os.path.relpath(file)


class Sources:
    """It reads each file once, so make a new one for each plan."""

    def __init__(self, is_selective: bool = True) -> None:
        """Unless it is selective, one digest stands for all of playspace, which is far quicker."""
        self.whole = {} if is_selective else {str(PACKAGE): digest(PACKAGE)}
        self.imports: dict[Path, list[Path]] = {}
        self.digests: dict[Path, str] = {}

    def reached(self, files: Iterable[Path]) -> dict[str, str]:
        """The digest of each of `files`, and of the code and data that they reach."""
        found: set[Path] = set()
        waiting = [file.resolve() for file in files]
        while waiting:
            file = waiting.pop()
            if file not in found and not (self.whole and file.is_relative_to(PACKAGE)):
                found.add(file)
                if file not in self.digests:
                    self.digests[file], self.imports[file] = digest(file), _needed_by(file)
                waiting += self.imports[file]
        return self.whole | {str(file): self.digests[file] for file in sorted(found, key=str)}


def _needed_by(file: Path) -> list[Path]:
    if file.suffix != ".py":
        return []
    tree = _parsed(file)
    named = () if file.is_relative_to(PACKAGE) else _named_files(file, tree)
    return [*_imports(file, tree), *named]


def _imports(file: Path, tree: ast.AST) -> Iterator[Path]:
    if file.is_relative_to(PACKAGE):
        inits = (
            folder / "__init__.py" for folder in file.parents if folder.is_relative_to(PACKAGE)
        )
        yield from filter(Path.is_file, inits)
    for node in _statements(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _modules(file, 0, alias.name.split("."))
                if alias.name == "playspace" and not file.is_relative_to(PACKAGE):
                    yield from (x for k in _for_authors() for x in _modules(file, 0, k))
        elif isinstance(node, ast.ImportFrom):
            path = node.module.split(".") if node.module else []
            for alias in node.names:
                yield from _modules(file, node.level, [*path, alias.name])


def _for_authors() -> list[list[str]]:
    """The names that an author's code may take from `playspace`, once it has imported that."""
    return [["playspace", name] for name, home in playspace._HOMES.items() if home != "api"]


def _named_files(file: Path, tree: ast.AST) -> Iterator[Path]:
    """Data that an author's code names, as in `open("cards.csv")`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            yield from files_called(node.value, [file.parent, Path()])


def files_called(name: object, folders: Iterable[Path]) -> list[Path]:
    """The files in `folders` that `name` may mean. A folder stands for its CSV files."""
    paths = [folder / name for folder in folders] if name and isinstance(name, str) else []
    paths += [file for path in filter(os.path.isdir, paths) for file in path.glob("*.[cC][sS][vV]")]
    return [path.resolve() for path in paths if is_file(path)]


def game_files(game: "Game", parts: Iterable[str]) -> list[Path]:
    """Its rules, those of `parts` that it has, and its data. A game in a notebook has none."""
    code = [*filter(None, map(game.file, ["rules", *parts]))]
    return [*code, *(files_in(code[0].with_name("data")) if code else ())]


def files_in(folder: Path) -> list[Path]:
    return [file for file in folder.rglob("[!.]*") if file.is_file() and file.suffix != ".pyc"]


def _parsed(file: Path) -> ast.AST:
    try:
        return ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):  # The job that runs it will say what is wrong.
        return ast.parse("")


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """All that can run: what is imported only for a type checker does not."""
    for child in ast.iter_child_nodes(node):
        for_types = isinstance(child, ast.If) and "TYPE_CHECKING" in ast.unparse(child.test)
        if not isinstance(child, ast.expr) and not for_types:
            yield child
            yield from _statements(child)


def _modules(importer: Path, level: int, path: list[str]) -> Iterator[Path]:
    if level:
        folder = importer.parents[level - 1]
    elif path[0] == "playspace":
        exported = playspace._HOMES.get(path[-1]) if len(path) == 2 else None
        folder, path = PACKAGE, exported.split(".") if exported else path[1:]
    elif importer.is_relative_to(PACKAGE):
        return
    else:  # It is found beside the game, which may be some folders up.
        for up in range(len(importer.parents)):
            yield from _modules(importer, up + 1, path)
        return
    for name in path:
        yield from filter(Path.is_file, [folder / f"{name}.py", folder / name / "__init__.py"])
        folder /= name
