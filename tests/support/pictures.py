"""What a picture shows, as numbers."""

import numpy as np
from PIL import Image


def read(path):
    return np.asarray(Image.open(path).convert("RGB")).astype(int)


def differs(first, second, by=12):
    """Where two pictures do."""
    return np.abs(first.astype(int) - second).max(axis=-1) > by


def flames(picture):
    red, green, blue = np.moveaxis(picture.astype(int), -1, 0)
    return (red > 200) & (green > 70) & (blue < 0.6 * red)


def segments(picture):
    red, green, blue = np.moveaxis(picture.astype(int), -1, 0)
    return (red < 90) & (green > 190) & (blue > 170)


def white_smoke(picture):
    return picture.min(axis=-1) > 90


def centre(mask):
    """The column and the row."""
    return np.argwhere(mask).mean(axis=0)[::-1]
