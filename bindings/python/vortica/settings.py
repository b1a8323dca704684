"""What all classes of settings share."""

import dataclasses
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from .errors import SettingError, refusal, require_type

Vector = Sequence[float] | NDArray[Any]
Self = TypeVar("Self", bound="Settings")
Reshaped = TypeVar("Reshaped", bound="Shaped")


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
            mesh = isinstance(value, tuple) and value[20:] and isinstance(value[0], tuple)
            return reprlib.repr(value) if mesh else repr(value)

        shown = ", ".join(f"{key}={show(value)}" for key, value in self._changed().items())
        return f"{type(self).__name__}({shown})"

    def __reduce__(self) -> tuple[Callable[..., "Settings"], tuple[type, dict[str, object]]]:
        # Through the constructor, so that a later release gives new settings their defaults.
        return restore, (type(self), vars(self))


class Shaped(Settings):
    """Settings of which some apply only to certain shapes."""

    @staticmethod
    def _keys_of(shape: object) -> set[str]:
        raise NotImplementedError

    def _settle(self, settled: dict[str, object]) -> None:
        """Takes the library's values, and refuses a setting that the shape would ignore."""
        unused = {k: f.default for k, f in self.__dataclass_fields__.items() if k not in settled}
        for key, default in unused.items():
            if not np.array_equal(getattr(self, key), np.asarray(default)):
                raise refusal(key, f'is not a setting of shape="{settled["shape"]}"')
        vars(self).update(unused | settled)

    def replace(self: Reshaped, **changes: object) -> Reshaped:
        """A copy with these settings changed. A new shape drops the settings that it lacks."""
        kept = self._keys_of(changes.get("shape", vars(self)["shape"]))
        dropped = {k: f.default for k, f in self.__dataclass_fields__.items() if k not in kept}
        return dataclasses.replace(self, **dropped | changes)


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
