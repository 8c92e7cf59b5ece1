"""The names that solvers and trained agents are written with. Only they need numba."""

from .jit import hot as hot
from .jit import kernel as kernel
from .values.structs import nth as nth
from .values.workspace import Records as Records
from .values.workspace import Workspace as Workspace
from .values.workspace import bit_sets as bit_sets
from .values.workspace import per_thread as per_thread
