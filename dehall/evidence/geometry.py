"""Box arithmetic. The origin is at the top left."""

from dehall.state import Box

DIRECTIONS = {
    "to the left of": (0, -1),
    "to the right of": (0, 1),
    "above": (1, -1),
    "below": (1, 1),
    "over": (1, -1),
    "under": (1, 1),
}
"""The axis along which each relation is read, and the side on which its subject lies."""
_PLACES = {"on the left": (0, -1), "on the right": (0, 1), "at the top": (1, -1), "at the bottom": (1, 1)}


def area(box: Box) -> int:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def overlap(a: Box, b: Box) -> float:
    """Intersection over union."""
    shared = area((max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])))
    return shared / (area(a) + area(b) - shared or 1)


def union(a: Box, b: Box) -> Box:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def centre(box: Box, axis: int) -> float:
    return (box[axis] + box[axis + 2]) / 2


def lead(a: Box, b: Box, predicate: str) -> float:
    """How far `a` lies in that direction from `b`. At 1 their edges just clear; below 0 it is reversed."""
    axis, side = DIRECTIONS[predicate]
    reach = (a[axis + 2] - a[axis] + b[axis + 2] - b[axis]) / 2
    return side * (centre(a, axis) - centre(b, axis)) / (reach or 1)


def gap(a: Box, b: Box) -> float:
    """The distance between the nearest edges, in sides of the larger box. 0 when they touch."""
    apart = [max(a[axis] - b[axis + 2], b[axis] - a[axis + 2], 0) for axis in (0, 1)]
    return float((apart[0] ** 2 + apart[1] ** 2) ** 0.5 / (max(area(a), area(b)) ** 0.5 or 1))


def astride(a: Box, b: Box) -> float:
    """How much of the narrower box's width lies within the other's."""
    return max(min(a[2], b[2]) - max(a[0], b[0]), 0) / (min(a[2] - a[0], b[2] - b[0]) or 1)


def far_aside(a: Box, b: Box) -> bool:
    """Whether the wider box would fit between them."""
    return max(a[0] - b[2], b[0] - a[2]) > max(a[2] - a[0], b[2] - b[0])


def stands_within(a: Box, b: Box) -> bool:
    """Whether `a` is the smaller, and its foot lies within `b`, give or take a twentieth."""
    slack = (b[3] - b[1]) / 20
    return area(a) < area(b) and astride(a, b) >= 0.8 and b[1] - slack <= a[3] <= b[3] + slack


def hangs_below(a: Box, b: Box) -> bool:
    """Whether `a` starts well below the top of `b` and ends below its foot, as a horse does its rider's."""
    height = b[3] - b[1]
    return a[1] > b[1] + height / 5 and a[3] > b[3] + height / 20


def surround(box: Box, size: tuple[int, int], grow: float, least: float) -> Box:
    """The box grown by a factor, to at least a share of the picture's side, and kept fairly square."""
    sides = [
        max((box[axis + 2] - box[axis]) * grow, least * (size[0] * size[1]) ** 0.5, 1) for axis in (0, 1)
    ]
    half = [max(sides[axis], 0.75 * sides[1 - axis]) / 2 for axis in (0, 1)]
    left, top = (max(0, int(centre(box, axis) - half[axis])) for axis in (0, 1))
    right, bottom = (min(size[axis], int(centre(box, axis) + half[axis]) + 1) for axis in (0, 1))
    return left, top, right, bottom


def close_up(box: Box, size: tuple[int, int]) -> Box | None:
    """The crop that shows an object well, or None if the whole picture, already encoded, does."""
    return None if area(box) >= 0.15 * size[0] * size[1] else surround(box, size, 1.3, 0.15)


def tight(box: Box, size: tuple[int, int]) -> Box:
    """The crop that shows one of several like things without its neighbours."""
    across, down = ((box[axis + 2] - box[axis]) // 20 + 1 for axis in (0, 1))
    return (
        max(box[0] - across, 0),
        max(box[1] - down, 0),
        min(box[2] + across, size[0]),
        min(box[3] + down, size[1]),
    )


def zoomed(box: Box, size: tuple[int, int]) -> Box:
    """The crop on which a detector sees a small thing best."""
    return surround(box, size, 2.0, 0.15)


def place(box: Box, size: tuple[int, int]) -> str:
    """Where a box lies, to follow 'is': 'on the left', 'at the top right', 'in the middle'."""
    across, down = (min(max(int(centre(box, axis) / size[axis] * 5), 0), 4) for axis in (0, 1))
    side = ("left", "left", "", "right", "right")[across]
    height = ("top", "", "", "", "bottom")[down]
    if height:
        return f"at the {height} {side}".strip()
    return f"on the {side}" if side else "in the middle"


def place_fit(box: Box, where: str, size: tuple[int, int]) -> float:
    """How far inside a side of the picture, or its middle, a box lies. Below 0 it is outside."""
    offsets = [centre(box, axis) / size[axis] - 0.5 for axis in (0, 1)]
    if where not in _PLACES:
        return 0.25 - max(map(abs, offsets))
    axis, side = _PLACES[where]
    return side * offsets[axis]
