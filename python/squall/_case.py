"""A case that a program advances and steers."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from squall._arrays import Reals, as_points, sampled
from squall._errors import BadInputError
from squall._flow import Flow, Path
from squall._library import core

State = core.State


class Communicator(Protocol):
    """What Squall needs of mpi4py's communicators."""

    def py2f(self) -> int: ...


class Statistics(NamedTuple):
    """The figures of all the ranks, since the case was loaded."""

    steps: int
    rejected_steps: int
    evaluations: int
    degrees_of_freedom: int
    ranks: int
    gpus: int
    stepping_seconds: float
    gdof_per_second: float


def as_text(value: object) -> str:
    """Spells a value as an .ini file does."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = ", ".join(map(as_text, value))
        if all(isinstance(item, str) for item in value):
            return items
        is_nested = any(isinstance(item, list | tuple | np.ndarray) for item in value)
        return f"[{items}]" if is_nested else f"({items})"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def as_overrides(settings: Mapping[str, object]) -> list[str]:
    """Takes `{"section.key": value}` and `{"section": {"key": value}}` alike."""
    overrides = []
    for name, value in settings.items():
        if isinstance(value, Mapping):
            overrides += [f"{name}.{key}={as_text(item)}" for key, item in value.items()]
        else:
            overrides.append(f"{name}={as_text(value)}")
    return overrides


class Case:
    """A mesh and its settings, loaded on a GPU or on the CPU.

    `settings` is an .ini file, or a dictionary of its sections. `set` overrides single keys, as in
    `{"solver.order": 2}`. With `restart`, the run goes on from that solution file, whose own
    settings are the default. The other options are those of `squall run` and `squall restart`.

    Under `mpiexec`, every rank makes the same calls and gets the same answers. The case runs on all
    the ranks, or on those of the mpi4py communicator `comm`.
    """

    def __init__(
        self,
        mesh: Path,
        settings: Path | Mapping[str, object] | None = None,
        *,
        set: Mapping[str, object] | None = None,
        backend: Literal["auto", "cpu", "cuda"] = "auto",
        restart: Path | None = None,
        from_mesh: Path | None = None,
        partitioning: str | None = None,
        force: bool = False,
        overwrite: bool = False,
        comm: Communicator | None = None,
    ) -> None:
        if settings is None and restart is None:
            raise BadInputError("give the case's settings, or a solution to restart from")
        if backend not in core.Backend.__members__:
            raise BadInputError(f"backend must be 'auto', 'cpu' or 'cuda', not {backend!r}")
        overrides = as_overrides(set or {})
        file, text = None, None
        if isinstance(settings, Mapping):
            overrides, text = as_overrides(settings) + overrides, ""
        else:
            file = settings
        self._open: core.Case | None = core.load_case(
            mesh,
            file,
            text,
            overrides,
            restart,
            from_mesh,
            partitioning,
            force,
            overwrite,
            core.Backend[backend],
            None if comm is None else comm.py2f(),
        )

    def __enter__(self) -> Case:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the case's memory, and lets other cases write its files."""
        self._open = None

    @property
    def _case(self) -> core.Case:
        if self._open is None:
            raise BadInputError("the case is closed")
        return self._open

    @property
    def _primitives(self) -> list[str]:
        return ["rho", *"uvw"[: self.dimensions], "p"]

    @property
    def time(self) -> float:
        """The time that the case has reached."""
        return self._case.time()

    @property
    def at_end(self) -> bool:
        """Whether the case has reached `tend`, or has become steady."""
        return self._case.at_end()

    @property
    def rank(self) -> int:
        """The number of this process among the case's ranks."""
        return self._case.rank()

    @property
    def dimensions(self) -> int:
        """2 or 3."""
        return self._case.dimensions()

    def advance_to(self, time: float = math.inf) -> None:
        """Advances exactly to `time`, or to the end of the run if that is sooner.

        The plugins work as in `squall run`. Ctrl-C stops between two steps, and the case can go on.
        """
        self._case.advance_to(time)

    def set_constant(self, name: str, value: float) -> None:
        """Changes a key of [constants] that a boundary or a source uses."""
        self._case.set_constant(name, value)

    def forces(
        self,
        boundary: str,
        *,
        length: float | None = None,
        area: float | None = None,
        origin: ArrayLike | None = None,
    ) -> dict[str, float]:
        """Gives the columns of the `fluidforce` plugin, such as `px`, `vx`, `cl` and `cd`.

        The coefficients refer to the `ref-` keys of the boundary's own section or, if it has none,
        to the case's free stream. `length` and `area` default to 1. An `origin` adds the moments.
        """
        point = None if origin is None else as_points(origin, self.dimensions).ravel().tolist()
        return dict(zip(*self._case.forces(boundary, length, area, point), strict=True))

    def sample(
        self, points: ArrayLike, fields: str | Sequence[str] | None = None
    ) -> dict[str, Reals]:
        """Does what `Flow.sample` does. Only a field with gradients copies the whole solution."""
        wanted = self._primitives if fields is None else fields
        return sampled(self._case.sample, points, self.dimensions, wanted)

    def integrate(self, field: str) -> float:
        """Gives the integral of a field over the mesh."""
        return self.solution().integrate(field)

    def solution(self) -> Flow:
        """Gives a copy of the whole flow."""
        return Flow(self._case.flow())

    def set_solution(self, **variables: ArrayLike) -> None:
        """Replaces any of `rho`, `u`, `v`, `w` and `p`, at the points of `solution()`."""
        names = self._primitives
        if unknown := [name for name in variables if name not in names]:
            raise BadInputError(f"'{unknown[0]}' is not one of {', '.join(names)}")
        flow = self.solution()
        values = np.stack([flow[name] for name in names])
        for name, given in variables.items():
            if np.shape(given) not in ((), values[0].shape):
                raise BadInputError(
                    f"{name} has the shape {np.shape(given)}, but must be one number, or have "
                    f"one for each of the {values.shape[1]} solution points"
                )
            values[names.index(name)] = given
        self._case.set_solution(values.ravel())

    def save(self) -> State:
        """Keeps the solution, the time and the constants in memory."""
        return self._case.save()

    def reset(self, state: State) -> None:
        """Returns to a state of this case, even after it has diverged.

        The plugins' files cannot go back in time, so the case goes on without its plugins.
        """
        self._case.reset(state)

    def statistics(self) -> Statistics:
        """Gives the counts of steps and evaluations, and the rate."""
        return Statistics(*self._case.statistics())
