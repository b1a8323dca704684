"""Where work is done, and arrays that stay there."""

from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core

Backend = Literal["auto", "cpu", "cuda"]

_HOST = (1, 0)  # DLPack's device type and number.
_CUDA = 2


def for_any_machine(options: dict[str, Any]) -> dict[str, Any]:
    """What a pickle keeps of options with a back end: it must work where there is no GPU."""
    return options | {"backend": "auto"} if options.get("backend") == "cuda" else options


class DeviceArray:
    """A copy of one of a simulation's arrays, on the GPU if that is where the simulation is.

    `cupy.from_dlpack` and `torch.from_dlpack` take it with no further copy, and then share its
    memory. It is yours to change, and no later step does. `np.asarray` brings it to the host.
    """

    def __init__(self, values: _core.GpuArray | NDArray[Any]) -> None:
        self._values = values

    @property
    def shape(self) -> tuple[int, ...]:
        """(N,) or (N, 3)."""
        return tuple(self._values.shape)

    @property
    def dtype(self) -> np.dtype[Any]:
        """That of the same array on the host."""
        return self._values.dtype

    @property
    def device(self) -> str:
        """Either "cpu", or a GPU such as "cuda:0"."""
        return "cpu" if isinstance(self._values, np.ndarray) else f"cuda:{self._values.gpu}"

    def __dlpack_device__(self) -> tuple[int, int]:
        return _HOST if isinstance(self._values, np.ndarray) else (_CUDA, self._values.gpu)

    def __dlpack__(
        self,
        *,
        stream: object = None,  # The copy is complete, so any stream may use it at once.
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        values = self._values
        if dl_device is not None and tuple(dl_device) != self.__dlpack_device__():
            if tuple(dl_device) != _HOST or copy is False:
                raise BufferError(
                    f"the array is on {self.device}; it can only be copied to the CPU"
                )
            values = np.asarray(self)
        elif copy:
            values = values.copy()
        if not isinstance(values, np.ndarray):
            return values.capsule()
        # Only NumPy 2.1 and later take the version, and without it they import read-only.
        versioned = max_version and np.lib.NumpyVersion(np.__version__) >= "2.1.0"
        return values.__dlpack__(max_version=max_version) if versioned else values.__dlpack__()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if isinstance(self._values, np.ndarray):
            return np.array(self._values, dtype) if copy else np.asarray(self._values, dtype)
        if copy is False:
            raise ValueError(f"the array is on {self.device}, so NumPy needs a copy")
        return np.asarray(self._values.numpy(), dtype)

    def __copy__(self) -> "DeviceArray":
        return DeviceArray(self._values.copy())

    def __deepcopy__(self, memo: object) -> "DeviceArray":
        return self.__copy__()

    def __reduce__(self) -> tuple[type["DeviceArray"], tuple[NDArray[Any]]]:
        return DeviceArray, (np.asarray(self),)

    def __len__(self) -> int:
        return self.shape[0]

    def __repr__(self) -> str:
        return f"<DeviceArray of shape {self.shape}, {self.dtype}, on {self.device}>"
