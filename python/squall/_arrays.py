"""The shapes of the arrays that go to the library and come back."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from squall._errors import BadInputError

Reals = NDArray[np.float64]


def as_points(points: ArrayLike, dimensions: int) -> Reals:
    """Gives every point three coordinates."""
    given = np.asarray(points, np.float64)
    if given.shape[-1:] != (dimensions,):
        raise BadInputError(
            f"the last axis of the points must hold {dimensions} coordinates, "
            f"but their shape is {given.shape}"
        )
    padded = np.zeros((*given.shape[:-1], 3))
    padded[..., :dimensions] = given
    return padded


def by_name(names: Sequence[str], values: Reals, shape: Sequence[int] = (-1,)) -> dict[str, Reals]:
    """Splits values that are [row][column]."""
    return {name: values[i :: len(names)].reshape(shape) for i, name in enumerate(names)}


def sampled(
    sample: Callable[[Reals, list[str]], Reals],
    points: ArrayLike,
    dimensions: int,
    fields: str | Sequence[str],
) -> dict[str, Reals]:
    padded = as_points(points, dimensions)
    names = [fields] if isinstance(fields, str) else list(fields)
    return by_name(names, sample(padded.reshape(-1, 3), names), padded.shape[:-1])
