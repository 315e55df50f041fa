"""The exceptions, one for each exit code of the command."""


class Error(Exception):
    """A failure, with the message that the command would print."""

    exit_code: int


class BadInputError(Error, ValueError):
    """A file, a setting or an argument is wrong."""

    exit_code = 2


class DivergedError(Error):
    """The solution has blown up. The case can only be reset."""

    exit_code = 3


class MachineError(Error):
    """The machine lacks something, such as memory, a GPU or room for a file."""

    exit_code = 4


class NotConvergedError(Error):
    """A steady run has reached its limit of steps. The case can still be read."""

    exit_code = 5


def error_of(code: int, message: bytes) -> Error:
    kinds = {kind.exit_code: kind for kind in (BadInputError, DivergedError, NotConvergedError)}
    return kinds.get(code, MachineError)(message.decode(errors="replace"))
