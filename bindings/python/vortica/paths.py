"""Paths as callers write them."""

import os

FilePath = str | os.PathLike[str]


def as_path(path: FilePath) -> str:
    """With `~` expanded. pathlib would drop the `./` that tells a file from a bundled scene."""
    return os.path.expanduser(path)  # noqa: PTH111
