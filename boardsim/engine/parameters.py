"""A strategy's parameters: read from its keyword defaults, and checked when they are set."""

import inspect
import math
import numbers
from dataclasses import dataclass
from types import FunctionType
from typing import Annotated, Any, get_args, get_origin

import numpy as np

from boardsim.errors import BoardsimError

_WANTED = {bool: "true or false", int: "a whole number", float: "a number", np.ndarray: "an array of numbers"}


@dataclass(frozen=True, eq=False)
class Parameter:
    name: str
    kind: type
    default: Any
    low: float = -math.inf
    high: float = math.inf

    def check(self, value: Any, owner: str) -> Any:
        """`value` as this parameter's type."""
        converted = self._convert(value)
        if converted is None:
            wanted = _WANTED[self.kind] + (f" of shape {np.shape(self.default)}" if self.kind is np.ndarray else "")
            raise BoardsimError(f"{owner}: {self.name} must be {wanted}, not {_brief(value)}.")
        if not np.all((self.low <= converted) & (converted <= self.high)):
            raise BoardsimError(
                f"{owner}: {self.name} must be from {self.low:g} to {self.high:g}, not {_brief(value)}."
            )
        return converted

    def _convert(self, value: Any) -> Any:
        if self.kind is np.ndarray:
            try:
                array = np.array(value, self.field[0])
            except (TypeError, ValueError):
                return None
            array.flags.writeable = False
            return array if array.shape == np.shape(self.default) and np.isfinite(array).all() else None
        if isinstance(value, bool | np.bool_):
            return bool(value) if self.kind is bool else None
        if not isinstance(value, numbers.Real) or value != value:
            return None
        if self.kind is float:
            return float(value)
        fits = value in (0, 1) if self.kind is bool else float(value).is_integer() and abs(float(value)) < 2**63
        return self.kind(value) if fits else None

    @property
    def field(self) -> tuple[Any, tuple[int, ...]]:
        """The NumPy type and shape that hold a value."""
        if self.kind is np.ndarray:
            single = getattr(self.default, "dtype", None) == np.float32
            return np.float32 if single else np.float64, np.shape(self.default)
        return {bool: np.bool_, int: np.int64, float: np.float64}[self.kind], ()


def spell(value: Any) -> str:
    """A value as it is written in a strategy string."""
    if isinstance(value, np.ndarray):
        return str(value.tolist())
    return repr(value).removesuffix(".0")


def _brief(value: Any) -> str:
    text = " ".join(repr(value).split())
    return text if len(text) < 40 else text[:37] + "..."


def read_parameter(function: FunctionType, declared: inspect.Parameter) -> Parameter:
    annotation, extras = declared.annotation, list[Any]()
    if isinstance(annotation, str):
        annotation = _evaluate(function, declared)
    if get_origin(annotation) is Annotated:
        annotation, *extras = get_args(annotation)
    default = declared.default
    kinds = [
        (bool | np.bool_, bool),
        (numbers.Integral, int),
        (numbers.Real, float),
        (np.ndarray | tuple | list, np.ndarray),
    ]
    kind = next((kind for match, kind in kinds if isinstance(default, match)), None)
    if kind is None:
        raise BoardsimError(
            f"{function.__name__}: the default of {declared.name} must be a number, a bool or an array of numbers, "
            f"not {_brief(default)}."
        )
    kind = float if kind is int and annotation is float else kind
    parameter = Parameter(declared.name, kind, default, *_bounds(extras))
    return Parameter(declared.name, kind, parameter.check(default, function.__name__), parameter.low, parameter.high)


def _evaluate(function: FunctionType, declared: inspect.Parameter) -> Any:
    """A postponed annotation of the function's own source. One at a time, as the view's may not be importable."""
    try:
        return eval(declared.annotation, function.__globals__)
    except NameError as error:
        if "Annotated" in declared.annotation:
            raise BoardsimError(f"{function.__name__}: cannot read the bounds of {declared.name}: {error}.") from None
        return None


def _bounds(extras: Any) -> tuple[float, float]:
    """From `Annotated[float, (0, 5)]` or `Annotated[float, 0, 5]`, or pydantic's and annotated-types' limits."""
    low, high = -math.inf, math.inf
    nested = [limit for extra in extras for limit in getattr(extra, "metadata", ())]
    for each in (extras, *extras, *nested):
        if isinstance(each, tuple | list) and len(each) == 2 and all(isinstance(end, int | float) for end in each):
            low, high = each
        least, most = getattr(each, "ge", None), getattr(each, "le", None)
        low, high = low if least is None else least, high if most is None else most
    return low, high
