// A steel pipe in a jacket of mineral wool, in metres. gmsh -2 pipe.geo
radii[] = {0.05, 0.06, 0.1};
Point(1) = {0, 0, 0};
For r In {0:2}
  For i In {0:3}
    Point(10 * r + 10 + i) = {radii[r] * Round(Cos(i * Pi / 2)), radii[r] * Round(Sin(i * Pi / 2)), 0};
  EndFor
  For i In {0:3}
    Circle(10 * r + 10 + i) = {10 * r + 10 + i, 1, 10 * r + 10 + (i + 1) % 4};
  EndFor
EndFor
For r In {1:2}
  For i In {0:3}
    Line(100 * r + i) = {10 * r + i, 10 * r + 10 + i};
  EndFor
  For i In {0:3}
    Curve Loop(10 * r + i) = {100 * r + i, 10 * r + 10 + i, -(100 * r + (i + 1) % 4), -(10 * r + i)};
    Plane Surface(10 * r + i) = {10 * r + i};
  EndFor
EndFor
Transfinite Curve{10:13, 20:23, 30:33} = 5;
Transfinite Curve{100:103} = 2;
Transfinite Curve{200:203} = 3;
Transfinite Surface{:};
Recombine Surface{:};

Physical Surface("steel") = {10:13};
Physical Surface("mineral wool") = {20:23};
Physical Curve("bore") = {10:13};
Physical Curve("jacket") = {30:33};
Mesh.ElementOrder = 2;
