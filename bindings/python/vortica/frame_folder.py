"""What the writers of frames share."""

import threading
from pathlib import Path
from typing import Generic, TypeVar

from . import _core

Writer = TypeVar("Writer", "_core.ParaViewSeries", "_core.VdbSequence")


class FrameFolder(Generic[Writer]):
    """A folder of frames, which one thread at a time writes to."""

    _core: Writer

    def _adopt(self, core: Writer) -> None:
        self._core = core
        self._lock = threading.RLock()

    @property
    def folder(self) -> Path:
        """Where the frames are."""
        return self._core.folder()

    @property
    def frame_count(self) -> int:
        """How many frames there are."""
        with self._lock:
            return self._core.frame_count()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.frame_count:,} frames in {self.folder}>"
