// A cylinder of diameter 1 with the far field at 100, for configs/cylinder.ini: a ring of cubic
// quadrilaterals, then triangles that stay small along the wake.
//   gmsh -2 -format msh41 cylinder.geo
// Add -setnumber refine 2 for twice as many each way.

DefineConstant[refine = 1];
radii[] = {0.5, 1, 100};

Point(1) = {0, 0, 0};
For ring In {0:2}
  For k In {0:3}
    Point(10*(ring + 1) + k) = {radii[ring]*Cos(k*Pi/2), radii[ring]*Sin(k*Pi/2), 0};
  EndFor
  For k In {0:3}
    Circle(10*(ring + 1) + k) = {10*(ring + 1) + k, 1, 10*(ring + 1) + (k + 1)%4};
  EndFor
EndFor

For k In {0:3}
  Line(40 + k) = {10 + k, 20 + k};
EndFor
For k In {0:3}
  Curve Loop(k + 1) = {40 + k, 20 + k, -(40 + (k + 1)%4), -(10 + k)};
  Plane Surface(k + 1) = {k + 1};
EndFor
Transfinite Curve{10:13, 20:23} = 5*refine + 1;
Transfinite Curve{40:43} = 3*refine + 1 Using Progression 1.5^(1/refine);
Transfinite Surface{1:4};
Recombine Surface{1:4};

Curve Loop(5) = {30:33};
Curve Loop(6) = {20:23};
Plane Surface(5) = {5, 6};

// The size grows with the distance from the cylinder, and more slowly along the wake.
Field[1] = MathEval;
Field[1].F = Sprintf("min(0.4*sqrt(x^2 + y^2), 0.4 + 0.06*abs(x) + 0.5*max(0, abs(y) - 1.2 - 0.08*x) + max(0, -x))/%g", refine);
Background Field = 1;
Mesh.CharacteristicLengthExtendFromBoundary = 0;
Mesh.CharacteristicLengthFromPoints = 0;
Mesh.CharacteristicLengthFromCurvature = 0;

Physical Curve("wall") = {10:13};
Physical Curve("farfield") = {30:33};
Physical Surface("fluid") = {1:5};
Mesh.ElementOrder = 3;
