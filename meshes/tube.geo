// A shock tube of unit length and square cells, for configs/sod.ini.
//   gmsh -2 -format msh41 tube.geo

DefineConstant[cells = 100];

Point(1) = {0, 0, 0};
Point(2) = {1, 0, 0};
Point(3) = {1, 2/cells, 0};
Point(4) = {0, 2/cells, 0};

Line(1) = {1, 2};
Line(2) = {2, 3};
Line(3) = {3, 4};
Line(4) = {4, 1};
Curve Loop(1) = {1:4};
Plane Surface(1) = {1};

Transfinite Curve{1, 3} = cells + 1;
Transfinite Curve{2, 4} = 3;
Transfinite Surface{1};
Recombine Surface{1};

Physical Curve("wall") = {1:4};
Physical Surface("fluid") = {1};
