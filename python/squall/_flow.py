"""A flow at one time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from os import PathLike

import numpy as np
from numpy.typing import ArrayLike, NDArray

from squall._arrays import Reals, by_name, sampled
from squall._errors import BadInputError
from squall._library import core

Path = str | PathLike[str]
AXES = ("x", "y", "z")


class Triangulation:
    """Triangles that cover a flow or a plane of it, in the form that Matplotlib takes.

    `triangulation[field]` gives a field at the corners:

        plt.tripcolor(mesh.x, mesh.y, mesh.triangles, mesh["mach"], shading="gouraud")

    On a plane, `x` and `y` are the other two coordinates in their order.
    """

    def __init__(
        self, flow: core.Flow, plane: tuple[int, float] | None, divisions: int | None
    ) -> None:
        self._flow, self._plane, self._divisions = flow, plane, divisions
        across = [name for axis, name in enumerate(AXES) if axis != (plane[0] if plane else 2)]
        corners, positions = flow.triangulate(across, plane, divisions)
        self.triangles: NDArray[np.int32] = corners.reshape(-1, 3)
        self.x: Reals = positions[0::2]
        self.y: Reals = positions[1::2]

    def __getitem__(self, field: str) -> Reals:
        return self._flow.triangulate([field], self._plane, self._divisions)[1]


class Flow:
    """A solution or a time average, from `read` or `Case.solution`.

    A field is one of `fields`, or an expression of them and of the case's constants, such as
    `"rho*(u*u + v*v)/2"`. `flow[field]` gives it at every solution point, in a new array.
    """

    def __init__(self, flow: core.Flow) -> None:
        self._flow = flow

    def __getitem__(self, field: str) -> Reals:
        return self._flow.values(field)

    def __iter__(self) -> Iterator[str]:
        return iter(self.fields)

    def __contains__(self, field: str) -> bool:
        return field.replace("-", "_") in self.fields

    def __repr__(self) -> str:
        return f"<squall.Flow in {self.dimensions}D at t = {self.time:g}>"

    @property
    def dimensions(self) -> int:
        """2 or 3."""
        return self._flow.dimensions()

    @property
    def time(self) -> float:
        """The time of the flow."""
        return self._flow.time()

    @property
    def fields(self) -> list[str]:
        """The names that an expression may use."""
        return self._flow.fields()

    @property
    def stats(self) -> dict[str, dict[str, str]]:
        """The file's /stats, as `stats[section][key]`. It is empty for the flow of a case."""
        return self._flow.stats()

    def sample(
        self,
        points: ArrayLike,
        fields: str | Sequence[str] | None = None,
        *,
        allow_outside: bool = False,
    ) -> dict[str, Reals]:
        """Gives each field at the points, whose last axis holds their coordinates.

        The default fields are the primitive variables. A point outside the flow is an error, or
        with `allow_outside` gets NaN.
        """
        return sampled(
            lambda positions, names: self._flow.sample(positions, names, allow_outside),
            points,
            self.dimensions,
            self._flow.default_fields() if fields is None else fields,
        )

    def integrate(self, field: str) -> float:
        """Gives the integral of a field over the flow's elements."""
        return self._flow.integrate(field)

    def wall(self, boundary: str, divisions: int | None = None) -> dict[str, Reals]:
        """Gives the position, `p` and `cp` on a boundary, as `squall export boundary` does.

        A viscous flow adds `tau` and `cf`, or in three dimensions `tau_x`, `cf_x` and the like.
        """
        return by_name(*self._flow.wall(boundary, divisions))

    def triangulation(
        self, divisions: int | None = None, *, plane: tuple[str, float] | None = None
    ) -> Triangulation:
        """Divides each element into triangles, with `divisions` along an edge.

        In three dimensions they lie on a plane such as `("y", 0.5)`, by default half-way along z.
        """
        if plane is None:
            return Triangulation(self._flow, None, divisions)
        if plane[0] not in AXES:
            raise BadInputError(f"expected a plane such as ('z', 0.5), not {plane!r}")
        return Triangulation(self._flow, (AXES.index(plane[0]), float(plane[1])), divisions)


def read(mesh: Path, solution: Path, *, force: bool = False) -> Flow:
    """Reads a solution or a time average that Squall or PyFR wrote.

    With `force`, the mesh need only have as many elements as the solution.
    """
    return Flow(core.Flow(mesh, solution, force))
