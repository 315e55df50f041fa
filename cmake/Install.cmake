# The library for other programs, and what `cmake --install` and CPack deliver.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# It is shared so that its users need none of its dependencies' headers. The program has its own
# copy of the code, and so can be moved about alone.
add_library(squall_library SHARED $<TARGET_OBJECTS:squall_core>)
add_library(squall::squall ALIAS squall_library)
target_link_libraries(squall_library PRIVATE squall_core)
target_link_options(squall_library PRIVATE
                    "LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exported.map")
target_compile_features(squall_library INTERFACE cxx_std_20)
target_include_directories(squall_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(squall_library PROPERTIES OUTPUT_NAME squall EXPORT_NAME squall
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# A cluster's libraries are then found without their modules. A separate run path for the build tree
# would end in an empty entry, which makes the loader search the working folder.
set_target_properties(squall squall_library PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
                      BUILD_WITH_INSTALL_RPATH ON)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/squall)
write_basic_package_version_file(squall-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS squall)
install(TARGETS squall_library EXPORT squall-config)
install(EXPORT squall-config NAMESPACE squall:: DESTINATION ${package_folder} FILE squall-targets.cmake)
install(FILES cmake/squall-config.cmake ${PROJECT_BINARY_DIR}/squall-config-version.cmake
        DESTINATION ${package_folder})
install(DIRECTORY include/squall TYPE INCLUDE)
install(PROGRAMS tools/squall-bind TYPE BIN)
install(FILES tools/completion.bash RENAME squall
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY configs examples meshes DESTINATION ${CMAKE_INSTALL_DATADIR}/squall)
install(FILES tools/squall.slurm DESTINATION ${CMAKE_INSTALL_DATADIR}/squall)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/squall)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/squall)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Squall developers")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It takes PyFR's meshes and .ini files, and writes its solutions.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "openmpi-bin | mpich")
  include(CPack)
endif()
