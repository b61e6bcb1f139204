// A quarter of a thick pipe, with the radii 1, 1.5 and 2 and the height 1. The files beside this one
// are its mesh as Gmsh saves it. Those with a 20 have Mesh.SecondOrderIncomplete = 1.
Point(1) = {1, 0, 0}; Point(2) = {1.5, 0, 0}; Point(3) = {2, 0, 0};
Line(1) = {1, 2}; Line(2) = {2, 3};
Transfinite Curve{1, 2} = 2;
up[] = Extrude {0, 0, 1} {Curve{1, 2}; Layers{1}; Recombine;};
round[] = Extrude {{0, 0, 1}, {0, 0, 0}, Pi / 2} {Surface{up[1], up[5]}; Layers{2}; Recombine;};

Physical Volume("inner layer", 1) = {round[1]};
Physical Volume("outer layer", 2) = {round[7]};
Physical Volume("whole", 7) = {round[1], round[7]};
Physical Surface("bore", 1) = {round[5]};
Physical Surface("skin", 2) = {round[9]};
Physical Surface("round sides", 3) = {round[5], round[9]};
Physical Surface("seam", 4) = {round[3]};
Physical Surface(9) = {up[1]};
Physical Curve("rim", 1) = {1};
Mesh.ElementOrder = 2;
