"""Samples images on one grid over the UV square, so that a shader's arithmetic can combine any two of them."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import bpy
import numpy

GRID_SIDE = 512
MOST_IMAGES_KEPT = 64  # Each takes 4 MB.


@lru_cache(maxsize=1)
def grid() -> Any:
    """The U and V of each sample. They are jittered, since a regular grid could meet every wire of a fence, or none."""
    rows, columns = numpy.indices((GRID_SIDE, GRID_SIDE))
    jitter = numpy.random.RandomState(0).random_sample((2, GRID_SIDE, GRID_SIDE))
    return (numpy.stack((columns, rows)) + jitter) / GRID_SIDE


def read_samples(image: Any) -> Any:
    width, height = image.size
    pixels = numpy.empty(len(image.pixels), numpy.float32)
    image.pixels.foreach_get(pixels)
    columns, rows = grid()
    samples = pixels.reshape(height, width, -1)[(rows * height).astype(int), (columns * width).astype(int)]
    return samples if image.channels == 4 else numpy.dstack([samples[..., 0]] * 3 + [numpy.ones_like(rows)])


@lru_cache(maxsize=MOST_IMAGES_KEPT)
def kept_samples(image: Any, _file: Path, _saved_at: int) -> Any:
    return read_samples(image)


def sample(image: Any, uvs: Any) -> Any:
    """Gives red, green, blue and alpha at each of `uvs`. A large image is slow to read, so a saved one is read once."""
    file = Path(bpy.path.abspath(image.filepath, library=image.library))
    is_saved = image.source == "FILE" and not image.is_dirty and not image.packed_file and file.is_file()
    samples = kept_samples(image, file, file.stat().st_mtime_ns) if is_saved else read_samples(image)
    columns, rows = numpy.floor(uvs * GRID_SIDE).astype(int) % GRID_SIDE
    return samples[rows, columns]
