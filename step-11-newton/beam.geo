// A cantilever of 20 x 1, with 20 square cells. gmsh -2 beam.geo
Point(1) = {0,0,0}; Point(2) = {20,0,0}; Point(3) = {20,1,0}; Point(4) = {0,1,0};
For i In {1:4}
  Line(i) = {i, i % 4 + 1};
EndFor
Curve Loop(1) = {1:4}; Plane Surface(1) = {1};
Transfinite Curve{1,3} = 21; Transfinite Curve{2,4} = 2; Transfinite Surface{1}; Recombine Surface{1};
Physical Curve("wall") = {4}; Physical Curve("tip") = {2}; Physical Surface("beam") = {1};
