"""The range in which each figure of validate.py must lie, and where that range comes from.

A figure with no independent answer has a band round the value that docs/validation.md records.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    source: str

    def __contains__(self, value: float) -> bool:
        """A NaN is in no range."""
        return self.low <= value <= self.high

    def __str__(self) -> str:
        return f"{self.low:.6g} to {self.high:.6g} ({self.source})"


def near(value: float, percent: float, source: str = "the recorded value") -> Range:
    margin = abs(value) * percent / 100
    return Range(value - margin, value + margin, f"{source} ± {percent:g}%")


def published(low: float, high: float, percent: float) -> Range:
    source = f"the published {low} to {high}, widened by {percent:g}%"
    return Range(low * (1 - percent / 100), high * (1 + percent / 100), source)


def rate(order: int, shortfall: float) -> Range:
    """A smooth flow converges at order + 1, which coarse meshes approach from below."""
    return Range(order + 1 - shortfall, order + 1.25, "order + 1 in theory")


def unrest(most: float) -> Range:
    return Range(0, most, "a few times the recorded value")


@dataclass(frozen=True)
class Force:
    """A force coefficient's mean at the end of a run, and half its range there."""

    mean: Range
    half_range: Range


@dataclass(frozen=True)
class Convergence:
    """Each order's recorded error on each mesh, and how far errors and rates may stray."""

    errors: dict[int, tuple[float, ...]]
    percent: float
    rate_shortfall: float


# The keys are the numbers of elements along the tube.
SOD = {
    50: near(3.04e-3, 10),
    100: near(1.58e-3, 10),
    200: near(8.73e-4, 10),
    400: near(4.90e-4, 10),
}

# At order 1 the wall is a polygon.
BUMP = Convergence(
    {
        1: (1.58e-3, 6.14e-4, 2.19e-4),
        2: (5.12e-5, 6.50e-6, 7.58e-7),
        3: (2.75e-6, 1.97e-7, 1.43e-8),
        4: (3.51e-7, 1.69e-8, 6.51e-10),
    },
    percent=20,
    rate_shortfall=0.75,
)

MANUFACTURED = Convergence(
    {
        1: (2.61e-1, 7.49e-2, 2.03e-2),
        2: (2.83e-2, 4.32e-3, 6.45e-4),
        3: (2.32e-3, 1.63e-4, 1.12e-5),
        4: (2.10e-4, 8.46e-6, 3.26e-7),
    },
    percent=5,
    rate_shortfall=0.5,
)

BUOYANCY_ERROR = Range(0, 1e-6, "relative to the exact value")

# The published figures are Vassberg and Jameson's. Squall's chord is 0.89% longer than theirs.
SUBSONIC = {
    "cl": near(0.1798 / 1.00893, 0.2, "the published lift on Squall's chord"),
    "cd": Range(-1e-4, 1e-4, "zero in the exact flow"),
    "cm": near(-0.00181, 5),
}

# The filter keeps the shocks astir, and the meshes are far coarser than the published ones.
TRANSONIC = {
    "cl": Force(published(0.348, 0.356, 2), unrest(3e-3)),
    "cd": Force(published(0.0225, 0.0227, 3), unrest(6e-4)),
    "cm": Force(near(-0.0366, 7), unrest(1.5e-3)),
}

LAMINAR = {
    "cd": near(0.0556, 1, "Swanson and Langer's drag"),
    "friction": near(0.03288, 1),
}

CYLINDER = {
    "Strouhal number": near(0.165, 2, "the published value"),
    "Mean drag": published(1.31, 1.33, 1),
    "Peak lift": near(0.3235, 3),
}

# The keys are elements along a side. Each has the peak dissipation, and its time.
SPECTRAL = "the spectral result"
TAYLOR_GREEN = {
    16: (near(0.012858, 5, SPECTRAL), near(8.97, 10, SPECTRAL)),
    32: (near(0.012858, 5, SPECTRAL), near(8.97, 3, SPECTRAL)),
}

FITTED_LIMIT = Range(0.9, 1.15, "the estimate was fitted to give 1")

# Inviscid hexahedra at order 0 survive a longer step than the fit gives.
CAUTIOUS_LIMIT = near(1.2, 5)

# The keys are a case and its order. Every range lies above 1, where the estimate is safe.
CASE_LIMITS = {
    ("vortex", 3): near(1.11, 5),
    ("vortex", 2): near(1.11, 5),
    ("vortex, curved and mixed", 4): near(1.09, 5),
    ("vortex, curved and mixed", 1): near(1.16, 5),
    ("bump", 3): near(1.41, 5),
    ("airfoil, C-mesh", 3): near(2.23, 5),
    ("airfoil, triangles", 2): near(2.57, 10),  # This mesh depends on the version of Gmsh.
}
