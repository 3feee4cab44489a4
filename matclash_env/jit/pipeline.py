"""Numba's compiler, changed so that LLVM optimises a kernel once, as a whole.

Left alone, it optimises each rule together with all that the rule calls, and makes machine code for it,
which is never run. That is most of the time of a first use.
"""

from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary

from matclash_env.errors import BrokenRule

# Without Numba's reference counting (`_nrt`), a step takes under half the time.
OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_GLOBAL_GENERATORS = {"numba_get_np_random_state", "numba_get_py_random_state"}


class ForeignChance(BrokenRule):
    """A rule draws from a generator that is not the game's."""


class _Library(JITCodeLibrary):  # type: ignore[misc]
    function: Callable[..., Any]

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout


class _RuleLibrary(_Library):
    """Code that is only ever linked into a kernel."""

    def _optimize_final_module(self) -> None:
        if any(used.name in _GLOBAL_GENERATORS for used in self._final_module.functions):
            code = self.function.__code__
            raise ForeignChance(
                f"the rule '{code.co_name}' calls np.random or random, so one seed would give several games"
                f"\n{code.co_filename}, line {code.co_firstlineno}\nTake all chance from below(s.rng, n)."
            )

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> "_RuleLibrary":
        return self  # So that `set_env` comes here.

    def set_env(self, name: str, environment: object) -> None:
        """There is no machine code yet to give it to: the kernel does that."""


class _RareRuleLibrary(_RuleLibrary):
    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if not function.is_declaration:
                function.attributes.add("noinline")
                function.attributes.add("optsize")
        super().add_ir_module(module)


class _KernelLibrary(_Library):
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = "internal"  # LLVM then inlines a rule that has one caller.
                # It may also change the arguments, so no other compiled code must find it by its name.
                function.name += ".local"
        builder = self._pass_builder()
        builder.getModulePassManager().run(self._final_module, builder)

    def _pass_builder(self) -> Any:
        return self._codegen._pass_builder()


class _GameKernelLibrary(_KernelLibrary):
    def _pass_builder(self) -> Any:
        """A game's loops are short: over two seats, or a few dozen kinds of card.

        Interleaved, their vector code would be for hundreds of rounds, and never run.
        """
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        tuning.loop_vectorization, tuning.slp_vectorization, tuning.loop_interleaving = True, True, False
        return llvm.create_pass_builder(self._codegen._tm, tuning)


class _Compiler(compiler.Compiler):  # type: ignore[misc]
    library_type: type[Any]
    apart = False

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        library = self.library_type(self.state.targetctx.codegen(), function.__qualname__)
        library.function = function
        library.enable_object_caching()
        self.state.library = library
        self.state.flags.noalias = self.apart
        return super().compile_extra(function)


class _RuleCompiler(_Compiler):
    library_type = _RuleLibrary


class _RareRuleCompiler(_Compiler):
    library_type = _RareRuleLibrary


class _KernelCompiler(_Compiler):
    library_type = _KernelLibrary


class _GameKernelCompiler(_Compiler):
    library_type = _GameKernelLibrary
    apart = True


def rule_dispatcher(function: Callable[..., Any], kind: str, checked: bool) -> Any:
    options = {
        "no_cpython_wrapper": True,
        "forceinline": kind == "inlined",
        "boundscheck": checked,
        **OPTIONS,
    }
    pipeline = _RareRuleCompiler if kind == "rare" else _RuleCompiler
    return numba.njit(pipeline_class=pipeline, **options)(function)


def kernel_dispatcher(function: Callable[..., Any], of_game: bool) -> Any:
    pipeline = _GameKernelCompiler if of_game else _KernelCompiler
    return numba.njit(pipeline_class=pipeline, nogil=True, **OPTIONS)(function)
