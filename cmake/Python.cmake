# The Python package, which is put together in python/squall of the build folder.
find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "The Python package needs Python 3.10 or later, with its headers "
                      "(Debian and Ubuntu: python3-dev)")
endif()
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(squall_python NB_SUPPRESS_WARNINGS python/core.cpp)
target_link_libraries(squall_python PRIVATE squall::squall)
target_compile_options(nanobind-static PRIVATE -w)
set(package ${PROJECT_BINARY_DIR}/python/squall)
set_target_properties(squall_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
                      INSTALL_RPATH "$ORIGIN" BUILD_WITH_INSTALL_RPATH ON)

# Links keep the package in step with the sources and the build.
file(MAKE_DIRECTORY ${package}/bin)
file(GLOB python_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/python/squall python/squall/*.py*)
foreach(name ${python_sources})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/python/squall/${name} ${package}/${name} SYMBOLIC)
endforeach()
set(library_name libsquall.so.${PROJECT_VERSION_MAJOR})
file(CREATE_LINK ${PROJECT_BINARY_DIR}/${library_name} ${package}/${library_name} SYMBOLIC)
file(CREATE_LINK ${PROJECT_BINARY_DIR}/squall ${package}/bin/squall SYMBOLIC)

# A wheel cannot hold links, so the library goes in under the name by which it is loaded.
if(SKBUILD)
  set_target_properties(squall_library PROPERTIES VERSION ${PROJECT_VERSION_MAJOR})
  install(TARGETS squall_python squall_library
          LIBRARY DESTINATION squall COMPONENT python NAMELINK_SKIP)
  install(TARGETS squall RUNTIME DESTINATION squall/bin COMPONENT python)
endif()
