"""Draws the map of the course, for its front page."""

from svg import SMALL, Figure

STEPS = (("1  Tensors", "one thread", "blue"), ("2  Sum factorisation", "one cell", "blue"),
         ("3  The cell loop", "a mesh", "green"), ("4  Hanging nodes", "an adaptive mesh", "green"),
         ("5  The solve", "an equation", "orange"))


def course_map() -> None:
    f = Figure(620, "Steps 1 to 5 build on each other. Steps 6, 7 and 9 to 13 follow, or else 8")
    for i, (name, reach, colour) in enumerate(STEPS):
        y = 36 + 60 * i
        f.box((240, y), (200, 38), name, colour)
        f.text((128, y), reach, "grey", SMALL, "end")
        if i > 0:
            f.arrow((240, y - 41), (240, y - 19), "grey", gap=2)
    for x, y, name, start in ((130, 344, "6  MPI", (200, 295)),
                              (130, 404, "7  Multigrid", (130, 363)),
                              (130, 464, "9  Boundaries", (130, 423)),
                              (130, 524, "10  Elasticity", (130, 483)),
                              (130, 584, "11  Newton", (130, 543)),
                              (350, 524, "12  Stokes", None),
                              (350, 584, "13  DG", None),
                              (350, 344, "8  Performance", (280, 295))):
        f.box((x, y), (180, 38), name, "purple")
        if start:
            f.arrow(start, (x, y - 19), "grey", gap=3)
        else:
            f.arrow((x - 130, y), (x - 90, y), "grey", gap=3)
    f.save("doc/figures/map.svg")


if __name__ == "__main__":
    course_map()
