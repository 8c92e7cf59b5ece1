"""Import an author's files, always from their source as it is now."""

import hashlib
import linecache
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

PACKAGE = Path(__file__).resolve().parents[2]


def load(path: Path) -> ModuleType:
    """Run a file. It may import its neighbours, by name or relatively."""
    path = path.resolve()
    if path.is_relative_to(PACKAGE):
        return import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
    package = ModuleType(f"playspace_user_{_digest(bytes(path.parent))}")
    package.__path__ = [str(path.parent)]
    module = ModuleType(f"{package.__name__}.{path.stem}")
    module.__file__, module.__package__ = str(path), package.__name__
    for name in [name for name in sys.modules if name.startswith(package.__name__)]:
        del sys.modules[name]
    sys.modules |= {package.__name__: package, module.__name__: module}
    finder = _Neighbours(path.parent)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    try:
        exec(_FreshLoader(module.__name__, str(path)).get_code(""), vars(module))
    finally:
        sys.meta_path.remove(finder)
        for name in finder.found:  # So that another folder may have its own `cards.py`.
            sys.modules.pop(name, None)
    return module


def define(source: str, names: dict[str, Any]) -> Callable[..., Any]:
    """The function that `source` defines, with `names` as its globals. `tree_of` finds it."""
    defined: dict[str, Callable[..., Any]] = {}
    filename = f"<playspace {_digest(source.encode())}>"
    exec(_compile(source + "\n", filename), names, defined)
    (function,) = defined.values()
    return function


class _FreshLoader(SourceFileLoader):
    """Uses no .pyc, which misses an edit of the same size within a second."""

    def get_code(self, fullname: str) -> CodeType:
        return _compile(decode_source(self.get_data(self.path)), self.path)


class _Neighbours:
    def __init__(self, folder: Path) -> None:
        self.folder = str(folder)
        self.found: list[str] = []

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if path is None and name in sys.stdlib_module_names:
            return None
        file = Path(self.folder, f"{name.rpartition('.')[2]}.py")
        if self.folder not in (path or [self.folder]) or not file.is_file():
            return None
        if path is None:
            self.found.append(name)
        spec = ModuleSpec(name, _FreshLoader(name, str(file)), origin=str(file))
        spec.has_location = True
        return spec


def _compile(source: str, filename: str) -> CodeType:
    # The compiler reads functions back later. With no time given, this entry outlives an edit.
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    return compile(source, filename, "exec", dont_inherit=True)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
