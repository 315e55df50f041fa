"""Calms the lift of a cylinder that sheds vortices, by turning it in proportion to that lift."""

from pathlib import Path

import numpy as np

import squall

ROOT = Path(__file__).resolve().parents[2]

# The shipped case, made cheaper, with a wall that turns anticlockwise at the rate omega.
CHANGES = {
    "constants": {"mach": 0.3, "omega": 0},
    "solver": {"order": 2},
    "soln-bcs-wall": {
        "type": "no-slp-isot-wall",
        "cpTw": "gamma/(gamma - 1)*p0",
        "u": "-omega*y",
        "v": "omega*x",
    },
}


def lift_fluctuation(case: squall.Case, gain: float) -> float:
    """Runs for three periods of shedding, and returns the RMS of the lift in the last two."""
    lifts = []
    for _ in range(180):
        case.advance_to(case.time + 0.1)
        lifts.append(case.forces("wall")["cl"])
        case.set_constant("omega", -gain * lifts[-1])
    return float(np.std(lifts[60:]))


def main() -> None:
    case = squall.Case(ROOT / "meshes/cylinder.msh", ROOT / "configs/cylinder.ini", set=CHANGES)
    case.advance_to(40)
    shedding = case.save()
    for gain in (0, 1):
        case.reset(shedding)
        fluctuation = lift_fluctuation(case, gain)
        if case.rank == 0:
            print(f"gain {gain}: the lift fluctuates by {fluctuation:.4f}")


if __name__ == "__main__":
    main()
