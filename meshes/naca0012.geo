// A C-mesh of 1,280 cubic quadrilaterals round a NACA 0012, for configs/naca0012.ini.
//   gmsh -2 -format msh41 naca0012.geo
// Add -setnumber refine 2 for twice as many each way, or -setnumber structured 0 for triangles.
// -setnumber wide 1 makes naca0012-wide.msh, with the geometry of Vassberg and Jameson (J. Aircraft
// 47 (2010), 1152-1166): the far field is at 150 chords. Adding -setnumber laminar 1 makes
// naca0012-laminar.msh: its upper half, with four more layers at the wall.

DefineConstant[refine = 1, structured = 1, wide = 0, laminar = 0];
DefineConstant[radius = wide ? 150 : 20];

// The four-digit thickness law. Its trailing edge is closed by a change to the last coefficient or,
// if `wide`, by going on until the sides meet and scaling that length to 1.
// Points 1000 + i run along the upper side and 2000 + i along the lower, closest at the nose.
samples = 200;
shoulder = 60;
reach = wide ? 1.0089304115 : 1;
last = wide ? 0.1015 : 0.1036;
For i In {0:samples}
  x = (1 - Cos(Pi*i/samples))/2;
  z = reach*x;
  y = 0.6*(0.2969*Sqrt(z) - 0.1260*z - 0.3516*z^2 + 0.2843*z^3 - last*z^4)/reach;
  Point(1000 + i) = {x, i < samples ? y : 0, 0, (0.008 + 0.05*Sqrt(x*(1 - x)))/refine};
  If (i > 0 && i < samples)
    Point(2000 + i) = {x, -y, 0, (0.008 + 0.05*Sqrt(x*(1 - x)))/refine};
  EndIf
EndFor
nose = 1000;
tail = 1000 + samples;

far = radius/(4*refine);
Point(1) = {0.5, 0, 0};
Point(2) = {0.5 - radius, 0, 0, far};
Point(3) = {0.5 + radius, 0, 0, far};
Line(1) = {nose, 2};
Line(2) = {tail, 3};

// Each side has three blocks: nose to shoulder, shoulder to tail, and the wake.
For side In {1 : 2 - laminar}
  s = 10*side;
  up = 3 - 2*side;
  first = 1000*side;
  Point(s) = {0.5 - radius*Sin(Pi/12), up*radius*Cos(Pi/12), 0, far};
  Point(s + 1) = {0.5 + radius*Sin(Pi/12), up*radius*Cos(Pi/12), 0, far};
  Point(s + 2) = {0.5 + radius, up*radius*Cos(Pi/12), 0, far};

  Spline(s) = {nose, first + 1 : first + shoulder};
  Spline(s + 1) = {first + shoulder : first + samples - 1, tail};
  Circle(s + 2) = {2, 1, s};
  Circle(s + 3) = {s, 1, s + 1};
  Line(s + 4) = {s + 1, s + 2};
  Line(s + 5) = {3, s + 2};

  If (structured)
    Line(s + 6) = {first + shoulder, s};
    Line(s + 7) = {tail, s + 1};
    Curve Loop(s) = {up*s, up*(s + 6), -up*(s + 2), -up*1};
    Curve Loop(s + 1) = {up*(s + 1), up*(s + 7), -up*(s + 3), -up*(s + 6)};
    Curve Loop(s + 2) = {up*2, up*(s + 5), -up*(s + 4), -up*(s + 7)};
    For block In {s : s + 2}
      Plane Surface(block) = {block};
    EndFor

    Transfinite Curve{s} = 12*refine + 1 Using Progression 1.17^(1/refine);
    Transfinite Curve{s + 2} = 12*refine + 1 Using Progression 0.88^(1/refine);
    Transfinite Curve{s + 1} = 16*refine + 1 Using Progression 0.97^(1/refine);
    Transfinite Curve{s + 3} = 16*refine + 1;
    Transfinite Curve{2} = (12 + 5*wide)*refine + 1 Using Progression 1.55^(1/refine);
    Transfinite Curve{s + 4} = (12 + 5*wide)*refine + 1 Using Progression 1.1^(1/refine);
    Transfinite Curve{1, s + 5 : s + 7} = (16 + 5*wide + 4*laminar)*refine + 1 Using Progression 1.48^(1/refine);
    Transfinite Surface{s : s + 2};
    Recombine Surface{s : s + 2};
  EndIf
EndFor

If (!structured)
  Curve Loop(1) = {22, 23, 24, -25, 15, -14, -13, -12};
  Curve Loop(2) = {10, 11, -21, -20};
  Plane Surface(1) = {1, 2};
EndIf

If (laminar)
  Physical Curve("wall") = {10, 11};
  Physical Curve("farfield") = {12:15};
  Physical Curve("symmetry") = {1, 2};
Else
  Physical Curve("wall") = {10, 11, 20, 21};
  Physical Curve("farfield") = {12:15, 22:25};
EndIf
Physical Surface("fluid") = {Surface{:}};

Mesh.ElementOrder = 3;
