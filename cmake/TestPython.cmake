# Finds the Python that runs the tests. The package is then built for the same one.
# The distribution's packages serve /usr/bin/python3, which need not be the first on the path.
foreach(python ${Python3_EXECUTABLE} python3 /usr/bin/python3)
  execute_process(COMMAND ${python} -c "import h5py, numpy, pytest, vtkmodules, xdist" RESULT_VARIABLE failed ERROR_QUIET)
  if(NOT failed)
    set(test_python ${python})
    break()
  endif()
endforeach()
if(NOT test_python)
  message(FATAL_ERROR "The tests need Python 3 with h5py, pytest-xdist and VTK (Debian and Ubuntu: "
                      "python3-h5py python3-pytest-xdist python3-vtk9). Install them, or set Python3_EXECUTABLE.")
endif()
find_program(Python_EXECUTABLE ${test_python})
