// Debian's Gmsh 4.8 lists no pairs of nodes for these periodic surfaces.
//   gmsh -3 unpaired.geo -o unpaired-41.msh
//   gmsh -3 -setnumber named 1 -format msh22 unpaired.geo -o unpaired-22.msh
DefineConstant[named = 0];
SetFactory("OpenCASCADE");
Box(1) = {-Pi, -Pi, -Pi, 2*Pi, 2*Pi, 2*Pi};
Transfinite Curve{:} = 3;
Transfinite Surface{:};
Recombine Surface{:};
Transfinite Volume{1};
Periodic Surface{2} = {1} Translate{2*Pi, 0, 0};
Periodic Surface{6} = {5} Translate{0, 0, 2*Pi};
Physical Surface("wall") = {3, 4};
If (named)
  Physical Surface("sides") = {1, 2, 5, 6};
EndIf
Physical Volume("fluid") = {1};
