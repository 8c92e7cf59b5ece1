"""The three ways of compiling a function, and two ways of teaching numba a new operation."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import cache
from types import FunctionType
from typing import Any, TypeVar

from numba import njit, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from .cache import Cache
from .inlining import InnerCompiler
from .refusals import compiling

F = TypeVar("F", bound=Callable[..., Any])
INNER: dict[str, Any] = {"forceinline": True, "pipeline_class": InnerCompiler}
INNER |= {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
KERNEL_ADVICE = "docs/solvers.md says what a kernel may do"


def kernel(function: F) -> F:
    """An entry point from Python: compiled once for each type of argument, and kept on disk.

    Like `hot` code, it cannot allocate and does not check the indexes of numpy arrays.
    """
    is_users, function = _is_users(function), _adopted(function)
    dispatcher = njit(nogil=True, _nrt=False, error_model="numpy", no_cfunc_wrapper=True)(function)
    dispatcher._cache, compile_now = Cache(function), dispatcher.compile

    def compile_once(signature: Any) -> Any:
        # The engine's own kernels leave a refusal to their callers, which know what to advise.
        explained = compiling(KERNEL_ADVICE) if is_users else nullcontext()
        reserved = dispatcher._cache.reserved(signature, dispatcher.targetctx)
        with explained, global_compiler_lock, reserved:
            return compile_now(signature)

    dispatcher.compile = compile_once
    return dispatcher


def hot(function: F) -> F:
    """Code that kernels call. It never allocates, so numpy arrays pass through it uncounted."""
    return _inner(njit(_nrt=False, error_model="numpy", **INNER)(_adopted(function)))


def rule(function: F) -> F:
    """As `hot`, but it checks indexes and divisions, and may raise."""
    return _inner(njit(_nrt=True, error_model="python", boundscheck=True, **INNER)(function))


def _is_users(function: Callable[..., Any]) -> bool:
    return (function.__module__ or "").partition(".")[0] != "playspace"


def _adopted(function: F) -> F:
    """Loading machine code imports its function's module, and a user's may not be importable.

    So theirs are compiled from copies that name a module which is always there.
    """
    if not _is_users(function):
        return function
    own: Any = function
    copy: Any = FunctionType(own.__code__, own.__globals__, None, own.__defaults__, own.__closure__)
    copy.__module__ = "playspace"
    return copy


class _InnerDispatcher(CPUDispatcher):
    def __call__(self, *args: Any, **named: Any) -> Any:
        """Its machine code has no entry from Python, so numba's own call would crash."""
        raise TypeError(f"only compiled code can call {self.__name__}; mark it @kernel, not @hot")


def _inner(dispatcher: Any) -> Any:
    """Refuse calls from Python, and stop numba from compiling again for every constant passed."""
    dispatcher.__class__ = _InnerDispatcher
    fold = dispatcher._compiler.fold_argument_types
    dispatcher._compiler.fold_argument_types = lambda args, named: fold(
        [*map(types.unliteral, args)], {k: types.unliteral(v) for k, v in named.items()}
    )
    return dispatcher


def primitive(function: Any, typer: Callable[..., Any], *pattern: Any) -> Callable[[F], F]:
    """Register LLVM code for a function. Unlike an overload, it takes no time to compile."""

    class Template(AbstractTemplate):
        key = function

        def generic(self, args: tuple[Any, ...], named: Any) -> Any:
            return typer(*args) if len(args) == len(pattern) else None

    infer_global(function, types.Function(Template))
    return lower_builtin(function, *pattern)


@cache
def method(owner: Any, dispatcher: Any) -> Any:
    """The type of `owner.name`, where calling it calls `dispatcher` with `owner` first."""
    callee = types.Dispatcher(dispatcher)

    class Template(AbstractTemplate):
        key = (owner, callee)

        def generic(self, args: tuple[Any, ...], named: Any) -> Any:
            return callee.get_call_type(self.context, (owner, *args), named).as_method()

    @lower_builtin(Template.key, owner, types.VarArg(types.Any))
    def _(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        call = context.get_function(callee, sig)
        context.add_linking_libs(getattr(call, "libs", ()))
        return call(builder, args)

    return types.BoundFunction(Template, owner)
