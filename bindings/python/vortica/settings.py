"""What all classes of settings share."""

import dataclasses
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from numpy.typing import NDArray

from .errors import SettingError, refusal, require_type

Vector = Sequence[float] | NDArray[Any]
Self = TypeVar("Self", bound="Settings")


class Settings:
    """A frozen dataclass that the library has checked, and whose values are plain Python."""

    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]

    def replace(self: Self, **changes: object) -> Self:
        """A copy with these settings changed."""
        return dataclasses.replace(self, **changes)

    def _changed(self) -> dict[str, object]:
        """The settings that differ from their defaults."""
        fields = self.__dataclass_fields__
        return {key: value for key, value in vars(self).items() if value != fields[key].default}

    def __repr__(self) -> str:
        def show(value: object) -> str:
            return reprlib.repr(value) if isinstance(value, tuple) and value[20:] else repr(value)

        shown = ", ".join(f"{key}={show(value)}" for key, value in self._changed().items())
        return f"{type(self).__name__}({shown})"

    def __reduce__(self) -> tuple[Callable[..., "Settings"], tuple[type, dict[str, object]]]:
        # Through the constructor, so that a later release gives new settings their defaults.
        return restore, (type(self), vars(self))


def as_tuple(key: str, items: object, kind: type[Settings]) -> tuple[Settings, ...]:
    """Takes one item or several, each an instance of `kind` or a dict of its keywords."""

    def convert(place: str, item: object) -> Settings:
        if not isinstance(item, Mapping):
            require_type(place, item, kind)
            assert isinstance(item, Settings)
            return item
        try:
            return kind(**item)
        except SettingError as error:
            raise refusal(f"{place}.{error.key}", str(error)[len(error.key) + 1 :]) from None

    several = items if isinstance(items, Iterable) and not isinstance(items, Mapping) else [items]
    return tuple(convert(f"{key}[{i}]", item) for i, item in enumerate(several))


def restore(kind: type[Self], keywords: dict[str, object]) -> Self:
    """Pickles name this function, so it keeps its name and place."""
    return kind(**keywords)
