// A periodic square of 32 x 32 quadrilaterals, for configs/vortex.ini.
//   gmsh -2 -format msh41 vortex.geo

DefineConstant[cells = 32, half = 10];

Point(1) = {-half, -half, 0};
Point(2) = {half, -half, 0};
Point(3) = {half, half, 0};
Point(4) = {-half, half, 0};

Line(1) = {1, 2};
Line(2) = {2, 3};
Line(3) = {4, 3};
Line(4) = {1, 4};
Curve Loop(1) = {1, 2, -3, -4};
Plane Surface(1) = {1};

Transfinite Curve{1:4} = cells + 1;
Transfinite Surface{1};
Recombine Surface{1};
Periodic Curve{2} = {4} Translate{2*half, 0, 0};
Periodic Curve{3} = {1} Translate{0, 2*half, 0};

Physical Curve("periodic_0_l") = {4};
Physical Curve("periodic_0_r") = {2};
Physical Curve("periodic_1_l") = {1};
Physical Curve("periodic_1_r") = {3};
Physical Surface("fluid") = {1};
