"""Blender has +Z up, and glTF +Y. The exporter turns objects, but not their properties."""

from collections.abc import Sequence

Vector = tuple[float, float, float]


def to_gltf(vector: Sequence[float]) -> Vector:
    x, y, z = vector
    return (x, z, 0.0 - y)


def from_gltf(vector: Sequence[float]) -> Vector:
    x, y, z = vector
    return (x, 0.0 - z, y)


def swap_size(size: Sequence[float]) -> Vector:
    """A size has no sign, so this serves in both directions."""
    x, y, z = size
    return (x, z, y)
