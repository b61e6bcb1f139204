# What `cmake --install` installs, and what CPack packs; see doc/package.md.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(name matrix-free-course)

# The programs find their kernels from where they stand, so the installation can be moved.
set(kernels_folder ${CMAKE_INSTALL_LIBDIR}/${name})
file(RELATIVE_PATH to_kernels ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/${name})
foreach(program IN LISTS step_programs)
  set_target_properties(${program} PROPERTIES INSTALL_RPATH $ORIGIN/${to_kernels})
  set_target_properties(${program} ${program}-kernels PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${program} ${program}-kernels LIBRARY DESTINATION ${kernels_folder})
endforeach()

# The libraries go as source. The layout of their data depends on the Kokkos and on the number of
# SIMD lanes, so each project compiles them for its own.
set(COURSE_INSTALL_SOURCEDIR ${CMAKE_INSTALL_INCLUDEDIR}/${name})
install(FILES CMakeLists.txt DESTINATION ${COURSE_INSTALL_SOURCEDIR})
install(DIRECTORY cmake support ${step_folders} DESTINATION ${COURSE_INSTALL_SOURCEDIR}
  FILES_MATCHING REGEX "(\\.(h|hpp|cc|cmake|map|msh|prm)|/vtk_to_gmsh\\.py|/CMakeLists\\.txt)$"
  REGEX "/(exercises|figures|measured|peer|__pycache__|\\.mypy_cache)$" EXCLUDE)

set(config_folder ${CMAKE_INSTALL_DATADIR}/cmake/MatrixFreeCourse)
set(config ${PROJECT_BINARY_DIR}/package/MatrixFreeCourseConfig)
configure_package_config_file(cmake/Config.cmake.in ${config}.cmake
  INSTALL_DESTINATION ${config_folder} PATH_VARS COURSE_INSTALL_SOURCEDIR)
write_basic_package_version_file(${config}Version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${config}.cmake ${config}Version.cmake DESTINATION ${config_folder})

set(docs ${CMAKE_INSTALL_DATAROOTDIR}/doc/${name})
install(DIRECTORY example meshes DESTINATION ${CMAKE_INSTALL_DATADIR}/${name}
  REGEX "/example/build$" EXCLUDE)
install(FILES LICENSE DESTINATION ${docs} RENAME copyright)
install(DIRECTORY build/book DESTINATION ${docs} OPTIONAL)

set(CPACK_PACKAGE_NAME ${name})
set(CPACK_PACKAGE_CONTACT "The developers of Matrix-Free, Step by Step")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "course on matrix-free finite elements for CPUs and GPUs")
set(CPACK_PACKAGE_DESCRIPTION "The programs of the course, and their libraries as a CMake package.")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
# The programs' libraries are found by dpkg. The rest is what a project needs to use the package.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3-vtk9)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libdeal.ii-dev (>= 9.4), nlohmann-json3-dev (>= 3.9), cmake (>= 3.24), g++, make, openmpi-bin")
if(COURSE_NATIVE)
  set(CPACK_DEBIAN_PACKAGE_RELEASE native)
  string(APPEND CPACK_PACKAGE_DESCRIPTION "\nThe programs need a CPU like the one that built them.")
endif()

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME ${name}-${PROJECT_VERSION})
# The patterns see whole paths, and the course itself may lie below a folder called build.
string(REGEX REPLACE "[][+.*?()^$|]" "\\\\\\0" top "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${top}/(example/)?build/" "^${top}/\\.git(/|$)"
  "^${top}/(.*/)?(__pycache__|\\.mypy_cache|\\.cache)/" "/CMakeUserPresets\\.json$" "~$")
include(CPack)
