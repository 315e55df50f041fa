// A channel over the smooth bump of the High-Order CFD Workshops (Wang et al., Int. J. Numer. Meth.
// Fluids 72 (2013), 811-845), in quartic quadrilaterals, for configs/bump.ini.
//   gmsh -2 -format msh41 bump.geo

DefineConstant[cells = 24];

samples = 3000;
For i In {0:samples}
  x = 3*i/samples - 1.5;
  Point(10 + i) = {x, 0.0625*Exp(-25*x^2), 0};
EndFor
Point(1) = {1.5, 0.8, 0};
Point(2) = {-1.5, 0.8, 0};

Spline(1) = {10 : 10 + samples};
Line(2) = {10 + samples, 1};
Line(3) = {1, 2};
Line(4) = {2, 10};
Curve Loop(1) = {1:4};
Plane Surface(1) = {1};

Transfinite Curve{1, 3} = cells + 1 Using Bump 4;
Transfinite Curve{2, 4} = cells/3 + 1;
Transfinite Surface{1};
Recombine Surface{1};

Physical Curve("wall") = {1, 3};
Physical Curve("outlet") = {2};
Physical Curve("inlet") = {4};
Physical Surface("fluid") = {1};

Mesh.ElementOrder = 4;
