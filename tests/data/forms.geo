// One small mesh, saved by Gmsh 4.8 in several forms. It is periodic in x, and its top is curved.
//   gmsh -2 forms.geo -o ascii-41.msh
//   gmsh -2 forms.geo -o binary-41-partitioned.msh -bin -part 2 -part_ghosts -save_parametric
//   gmsh -2 forms.geo -o binary-22-parametric.msh -format msh22 -bin -save_parametric
//   gmsh -2 forms.geo -o ascii-22-serendipity.msh -format msh22 -string "Mesh.SecondOrderIncomplete = 1;"

Point(1) = {-4, -2, 0, 3};
Point(2) = {4, -2, 0, 3};
Point(3) = {4, 2, 0, 3};
Point(4) = {-4, 2, 0, 3};
Point(5) = {0, -9, 0};

Line(1) = {1, 2};
Line(2) = {2, 3};
Circle(3) = {3, 5, 4};
Line(4) = {1, 4};
Curve Loop(1) = {1, 2, 3, -4};
Plane Surface(1) = {1};
Periodic Curve{2} = {4} Translate{8, 0, 0};
Recombine Surface{1};

Physical Curve("wall") = {1, 3};
Physical Curve("sides") = {2, 4};
Physical Surface("fluid") = {1};
Physical Surface("again") = {1};

Mesh.RecombinationAlgorithm = 0;
Mesh.ElementOrder = 2;
