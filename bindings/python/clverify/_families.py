"""The calls that verify one case of a family."""

from __future__ import annotations

from abc import ABC, abstractmethod
from ctypes import Structure
from typing import TYPE_CHECKING

from . import _constants as names
from . import _structs as c
from ._arguments import unsigned
from ._library import new
from ._options import Options
from ._result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack


class SingleCalls(ABC):
    """Part of Context. Types, operations and the like are given by their lower-case names."""

    @abstractmethod
    def _test(self, what: Structure, options: Options) -> Result: ...

    def test_conversion(
        self,
        dest: str,
        src: str,
        *,
        saturate: bool = False,
        rounding: str | None = None,
        **options: Unpack[Options],
    ) -> Result:
        """Verifies convert_<dest>[_sat][_<rounding>](src)."""
        what = new(
            c.clv_conversion,
            dest=names.TYPE.number(dest, "dest"),
            src=names.TYPE.number(src, "src"),
            saturate=bool(saturate),
            rounding=names.ROUNDING.number(rounding, "rounding"),
        )
        return self._test(what, options)

    def test_relational(self, function: str, type: str, **options: Unpack[Options]) -> Result:
        """Verifies a function, such as "isnan", or an operator, such as "less_equal"."""
        what = new(
            c.clv_relational,
            function=names.RELATIONAL_FUNCTION.number(function, "function"),
            type=names.TYPE.number(type, "type"),
        )
        return self._test(what, options)

    def test_integer(self, function: str, type: str, **options: Unpack[Options]) -> Result:
        """Verifies an integer built-in, such as "mad_sat"."""
        what = new(
            c.clv_integer,
            function=names.INTEGER_FUNCTION.number(function, "function"),
            type=names.TYPE.number(type, "type"),
        )
        return self._test(what, options)

    def test_geometric(
        self, function: str, type: str, *, ftz: bool = False, **options: Unpack[Options]
    ) -> Result:
        """Verifies a function, such as "normalize"; with `ftz`, under -cl-denorms-are-zero."""
        what = new(
            c.clv_geometric,
            function=names.GEOMETRIC_FUNCTION.number(function, "function"),
            type=names.TYPE.number(type, "type"),
            ftz=bool(ftz),
        )
        return self._test(what, options)

    def test_random(self, mode: str, number: int, **options: Unpack[Options]) -> Result:
        """Verifies one random kernel of a mode, such as "barrier"."""
        what = new(
            c.clv_random_kernel,
            mode=names.RANDOM_MODE.number(mode, "mode"),
            number=unsigned(number, "number", 32),
        )
        return self._test(what, options)

    def test_math(
        self, function: str, type: str, *, form: str = "plain", **options: Unpack[Options]
    ) -> Result:
        """Verifies a function, such as "sin", or an operator, such as "divide"."""
        what = new(
            c.clv_math,
            function=names.MATH_FUNCTION.number(function, "function"),
            type=names.TYPE.number(type, "type"),
            form=names.MATH_FORM.number(form, "form"),
        )
        return self._test(what, options)

    def test_atomic(
        self,
        operation: str,
        type: str | None = None,
        *,
        space: str = "global",
        spelling: str | None = None,
        **options: Unpack[Options],
    ) -> Result:
        """Verifies atomic_<operation> or atom_<operation>. The add_index ones need no type."""
        what = new(
            c.clv_atomic,
            operation=names.ATOMIC_OPERATION.number(operation, "operation"),
            type=names.TYPE.number(type, "type"),
            space=names.ATOMIC_SPACE.number(space, "space"),
            spelling=names.ATOMIC_SPELLING.number(spelling, "spelling"),
        )
        return self._test(what, options)

    def test_c11(
        self,
        operation: str,
        type: str | None = None,
        *,
        space: str = "global",
        **options: Unpack[Options],
    ) -> Result:
        """Verifies a C11 atomic, such as "fetch_add", with each order and scope that is claimed."""
        what = new(
            c.clv_c11,
            operation=names.C11_OPERATION.number(operation, "operation"),
            type=names.C11_TYPE.number(type, "type"),
            space=names.ATOMIC_SPACE.number(space, "space"),
        )
        return self._test(what, options)

    def test_litmus(self, shape: str, order: str, **options: Unpack[Options]) -> Result:
        """Runs a litmus test, such as "sb" with "seq_cst". See Result.outcomes."""
        what = new(
            c.clv_litmus,
            shape=names.LITMUS_SHAPE.number(shape, "shape"),
            order=names.LITMUS_ORDER.number(order, "order"),
        )
        return self._test(what, options)

    def test_storage(
        self,
        function: str,
        type: str = "float",
        *,
        rounding: str | None = None,
        generic: bool = False,
        **options: Unpack[Options],
    ) -> Result:
        """Verifies a load or a store of half, such as "vstore_half"; `type` is the data's."""
        what = new(
            c.clv_storage,
            function=names.STORAGE_FUNCTION.number(function, "function"),
            type=names.TYPE.number(type, "type"),
            rounding=names.ROUNDING.number(rounding, "rounding"),
            generic=bool(generic),
        )
        return self._test(what, options)
