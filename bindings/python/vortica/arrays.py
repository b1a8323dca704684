"""Turns what callers have into the arrays that the library reads."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import refusal

Floats = NDArray[np.floating[Any]]
Doubles = NDArray[np.float64]
AnyArray = TypeVar("AnyArray", bound=NDArray[Any])


def as_floats(key: str, values: ArrayLike) -> Floats:
    """An aligned array in C order: float32 if the values are that or narrower, or else float64."""
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "fiuO":
            raise TypeError(f"its dtype is {array.dtype}")
        single = array.dtype.kind == "f" and array.itemsize <= 4
        array = np.asarray(array, np.float32 if single else np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise refusal(key, f"is not an array of real numbers: {error}") from None
    if hasattr(values, "recordmask") and np.ma.is_masked(values):
        raise refusal(key, "has masked values; fill or drop them")
    return array if array.flags.aligned else array.copy()


def as_points(key: str, values: ArrayLike) -> Floats:
    """`as_floats`, of shape (..., 3). An empty list is no points."""
    array = as_floats(key, values)
    if array.shape[-1:] == (3,):
        return array
    if array.shape == (0,):
        return array.reshape(0, 3)
    hint = f"; try np.moveaxis({key}, 0, -1)" if array.shape[:1] == (3,) else ""
    raise refusal(key, f"has shape {array.shape}; it must have shape (..., 3){hint}")


def seal(owner: object, attributes: dict[str, Any]) -> None:
    """Gives a frozen object its attributes, and makes the arrays among them read-only."""
    for name, value in attributes.items():
        vars(owner)[name] = read_only(value) if isinstance(value, np.ndarray) else value


def read_only(array: AnyArray) -> AnyArray:
    array.flags.writeable = False
    return array
