"""Meshes of boxes, as Gmsh files."""

import itertools

ROUND = ((0, 0), (1, 0), (1, 1), (0, 1))


def block(*lines):
    """The cells between the grid `lines` along each axis, each as the list of its corners."""
    corners = [(*corner, k)[:len(lines)] for k in range(len(lines) - 1) for corner in ROUND]
    return [[tuple(line[i + step] for line, i, step in zip(lines, place, corner))
             for corner in corners]
            for place in itertools.product(*(range(len(line) - 1) for line in lines))]


def steps(start, end, n):
    return [start + (end - start) * i / n for i in range(n + 1)]


def gmsh_file(*parts, move=lambda *x: x):
    """The cells of a part share their nodes, and two parts share none. `move` takes each node."""
    numbers, cells = {}, []
    for p, part in enumerate(parts):
        for corners in part:
            nodes = [numbers.setdefault((p, x), len(numbers) + 1) for x in corners]
            cells.append(" ".join(map(str, (len(cells) + 1, len(nodes) // 2 + 1, 0, *nodes))))
    nodes = [" ".join(map(repr, (number, *move(*x), 0)[:4])) for (_, x), number in numbers.items()]
    return "\n".join(["$MeshFormat", "2.2 0 8", "$EndMeshFormat",
                      "$Nodes", str(len(nodes)), *nodes, "$EndNodes",
                      "$Elements", str(len(cells)), *cells, "$EndElements", ""])
