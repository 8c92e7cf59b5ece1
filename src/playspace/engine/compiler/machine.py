"""Turn LLVM's code into machine code, and load that."""

import ctypes
from functools import cache
from typing import Any

from llvmlite import binding

from ..play.watchdog import ALARM
from .translation.runtime import ALARM_SYMBOL, THREAD_SYMBOL

binding.initialize_native_target()
binding.initialize_native_asmprinter()
CPU, FEATURES = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
HAS_BIT_DEPOSIT = "+bmi2" in FEATURES
VERSION = binding.llvm_version_info, CPU, FEATURES


def function_address(function: Any) -> int:
    """Of a C function or a callback. `ctypes.cast` would put it in a reference cycle."""
    return ctypes.c_void_p.from_buffer(function).value or 0


# Machine code knows these by name, since their addresses differ by process. The second is what
# `threading.get_ident` calls, on every system. It does not need Python's lock.
binding.add_symbol(ALARM_SYMBOL, ctypes.addressof(ALARM))
binding.add_symbol(THREAD_SYMBOL, function_address(ctypes.pythonapi.PyThread_get_thread_ident))


def _new_machine() -> Any:
    target = binding.Target.from_triple(binding.get_process_triple())
    return target.create_target_machine(CPU, FEATURES, opt=2, codemodel="jitdefault", jit=True)


_machine = cache(_new_machine)


def machine_code(text: str) -> bytes:
    machine, module = _machine(), binding.parse_assembly(text, binding.create_context())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    options = binding.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization, options.slp_vectorization = True, False
    passes = binding.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return machine.emit_object(module)


class Loaded:
    """Machine code in memory, where it stays."""

    _all: list["Loaded"] = []

    def __init__(self, code: bytes) -> None:
        self._engine = binding.create_mcjit_compiler(binding.parse_assembly(""), _new_machine())
        self._engine.add_object_file(binding.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self._all.append(self)

    def address(self, name: str) -> int:
        return self._engine.get_function_address(name)
