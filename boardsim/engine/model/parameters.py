"""A strategy's parameters: read from its keyword defaults, and checked when they are set."""

import builtins
import inspect
import math
import numbers
import sys
import typing
from dataclasses import dataclass, replace
from types import FunctionType
from typing import Annotated, Any, Self, get_args, get_origin

import annotated_types
import numpy as np
import pydantic

from boardsim.errors import BoardsimError

Value = bool | int | float | np.ndarray
_ENDS = {"gt": "above", "ge": "at least", "lt": "below", "le": "at most"}
_WANTED = {bool: "true or false", int: "a whole number", float: "a number", np.ndarray: "an array of numbers"}


@dataclass(frozen=True, eq=False)
class Parameter:
    name: str
    kind: type
    default: Any
    low: float = -math.inf
    high: float = math.inf
    """Both ends are allowed. Where an end is not, these are the nearest values that are."""
    limits: str = ""
    """The bounds in words, if they are not just from `low` to `high`."""

    def check(self, value: object, owner: str) -> Value:
        """Returns `value` as this parameter's type, or refuses it."""
        converted = self._convert(value)
        if converted is None:
            wanted = _WANTED[self.kind] + (f" of shape {np.shape(self.default)}" if self.kind is np.ndarray else "")
            raise BoardsimError(f"{owner}: {self.name} must be {wanted}, not {_brief(value)}.")
        if not np.all((self.low <= converted) & (converted <= self.high)):
            limits = self.limits or f"from {self.low:g} to {self.high:g}"
            raise BoardsimError(f"{owner}: {self.name} must be {limits}, not {_brief(value)}.")
        return converted

    def _convert(self, value: object) -> Value | None:
        if self.kind is np.ndarray:
            try:
                array: np.ndarray = np.array(value, self.field[0])
            except (TypeError, ValueError, OverflowError):
                return None
            array.flags.writeable = False
            return array if array.shape == np.shape(self.default) and np.isfinite(array).all() else None
        if isinstance(value, bool | np.bool_):
            return bool(value) if self.kind is bool else None
        if not isinstance(value, numbers.Real) or value != value:
            return None
        if isinstance(value, int) and abs(value) > sys.float_info.max:
            return None
        if self.kind is float:
            return float(value)
        fits = value in (0, 1) if self.kind is bool else float(value).is_integer() and abs(float(value)) < 2**63
        return self.kind(value) if fits else None

    @property
    def field(self) -> tuple[type, tuple[int, ...]]:
        """The NumPy type and shape that hold a value."""
        if self.kind is np.ndarray:
            single = getattr(self.default, "dtype", None) == np.float32
            return np.float32 if single else np.float64, np.shape(self.default)
        return {bool: np.bool_, int: np.int64, float: np.float64}[self.kind], ()


def spell(value: object) -> str:
    """Returns a value as it is written in a strategy string."""
    if isinstance(value, np.ndarray):
        return str(value.tolist())
    return repr(value).removesuffix(".0")


def _brief(value: object) -> str:
    text = " ".join(repr(value).split())
    return text if len(text) < 40 else text[:37] + "..."


def read_parameter(function: FunctionType, declared: inspect.Parameter) -> Parameter:
    annotation, extras = declared.annotation, list[Any]()
    if isinstance(annotation, typing.ForwardRef):
        annotation = annotation.__forward_arg__
    if isinstance(annotation, str):
        annotation = _evaluate(function, annotation)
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
    try:
        parameter = _bounded(Parameter(declared.name, kind, default), extras)
    except NameError as error:
        raise BoardsimError(f"{function.__name__}: cannot read the bounds of {declared.name}: {error}.") from None
    return replace(parameter, default=parameter.check(default, function.__name__))


def signature_of(function: FunctionType) -> inspect.Signature:
    if sys.version_info >= (3, 14):  # annotations are worked out only now, and the view's may not be importable
        from annotationlib import Format

        return inspect.signature(function, follow_wrapped=False, annotation_format=Format.FORWARDREF)
    return inspect.signature(function, follow_wrapped=False)


def _evaluate(function: FunctionType, annotation: str) -> object:
    """Returns a postponed annotation of the function's own source, whose names may exist only for a type checker."""
    usual = {**vars(typing), **vars(annotated_types), "Field": pydantic.Field, "pydantic": pydantic}
    usual |= {"typing": typing, "annotated_types": annotated_types}
    names = {**usual, **vars(builtins), **function.__globals__}
    while True:
        try:
            return eval(annotation, names)
        except NameError as error:
            if error.name is None or error.name in names:
                return None
            names[error.name] = _Unknown(error.name)
        except Exception:  # it is no type that this Python can build, so it has no bounds either
            return None


class _Unknown:
    """Stands in for a name in an annotation, and for whatever is made from it."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Self:
        if name.startswith("_") or name in ("metadata", *_ENDS):
            raise AttributeError(name)
        return self

    def __call__(self, *args: object, **more: object) -> Self:
        return self

    __getitem__ = __or__ = __ror__ = __neg__ = __call__

    def __float__(self) -> float:
        raise NameError(f"name {self._name!r} is not defined")


def _bounded(parameter: Parameter, extras: list[Any]) -> Parameter:
    """Adds the limits in `Annotated[float, (0, 5)]`, or pydantic's and annotated-types', to a parameter."""
    ends = _ends_in(extras, parameter.name)
    limits = " and ".join(f"{words} {float(ends[name]):g}" for name, words in _ENDS.items() if name in ends)
    low, high = ends.get("ge", -math.inf), ends.get("le", math.inf)
    if "gt" in ends:
        low = max(low, math.floor(ends["gt"]) + 1 if parameter.kind is int else math.nextafter(ends["gt"], math.inf))
    if "lt" in ends:
        high = min(high, math.ceil(ends["lt"]) - 1 if parameter.kind is int else math.nextafter(ends["lt"], -math.inf))
    return replace(parameter, low=low, high=high, limits="" if ends.keys() == {"ge", "le"} else limits)


def _ends_in(extras: list[Any], parameter_name: str) -> dict[str, float]:
    """Returns the limits among an annotation's extras, under the names that pydantic has for them, such as "ge"."""
    ends: dict[str, float] = {}
    nested = [limit for extra in extras for limit in getattr(extra, "metadata", ())]
    for extra in (*extras, *nested):
        if isinstance(extra, numbers.Real):
            raise BoardsimError(f"Write the bounds of {parameter_name} as a pair: Annotated[float, (0, 5)].")
        if isinstance(extra, tuple | list) and len(extra) == 2 and any(isinstance(end, numbers.Real) for end in extra):
            if all(isinstance(end, numbers.Real | _Unknown) for end in extra):
                ends["ge"], ends["le"] = extra
        else:
            ends |= {name: getattr(extra, name) for name in _ENDS if getattr(extra, name, None) is not None}
    return ends
