"""What Vortica raises."""


class Error(Exception):
    """The base of Vortica's errors."""


class InputError(Error, ValueError):
    """An argument, a setting or a file was refused, and nothing was changed."""


class SettingError(InputError):
    """An `InputError` about one setting or argument. The message starts with its `key`."""

    key: str


class RunError(Error, RuntimeError):
    """Work that had started could not go on: the flow blew up, or a file could not be written."""


def refusal(key: str, problem: str) -> SettingError:
    error = SettingError(f"{key} {problem}")
    error.key = key
    return error


def require_type(key: str, value: object, *types: type) -> None:
    if not isinstance(value, types):
        wanted = " or ".join(f"a vortica.{each.__name__}" for each in types)
        raise TypeError(f"{key} must be {wanted}, not {type(value).__name__}")
