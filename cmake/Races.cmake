# The race checker's builds; see doc/races.md. None of them is part of `all`.
#
# A program NAME gets the target NAME-races, which makes bin/races/NAME. Its Kokkos side is compiled
# once more, against the checker's stand-in for Kokkos. Its deal.II side is used as it is.

cmake_path(SET races_folder NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../support/races)
add_library(course-checker OBJECT EXCLUDE_FROM_ALL ${races_folder}/accesses.cc
  ${races_folder}/hooks.cc ${races_folder}/sites.cc ${races_folder}/threads.cc)
set_target_properties(course-checker PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_EXTENSIONS OFF CXX_VISIBILITY_PRESET hidden)
target_compile_features(course-checker PUBLIC cxx_std_17)
# A fortified longjmp refuses to change stacks.
target_compile_options(course-checker PRIVATE -O2 -Wall -Wextra -U_FORTIFY_SOURCE)
target_link_libraries(course-checker INTERFACE ${CMAKE_DL_LIBS})
target_link_options(course-checker INTERFACE "LINKER:--wrap=memcpy,--wrap=memmove,--wrap=memset")

# The compiler announces each load and store, and optimises too little to move or merge them.
add_library(course-races-side INTERFACE)
target_compile_features(course-races-side INTERFACE cxx_std_17)
target_include_directories(course-races-side INTERFACE ${races_folder}/kokkos)
# The attribute `flatten` gives way to an idle one: inlining would take most of the time to compile.
target_compile_definitions(course-races-side INTERFACE COURSE_CHECK_KERNELS flatten=hot)
target_compile_options(course-races-side INTERFACE
  -fsanitize=thread -Og -gdwarf-4 -g1 -fno-builtin -U_FORTIFY_SOURCE -fno-semantic-interposition
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-mllvm -tsan-instrument-read-before-write>")

# Sets up a checked target. It gets the definitions and include folders of the target in ARGN.
function(_course_checked target)
  _course_side(${target} races)
  set_target_properties(${target} PROPERTIES
    EXPORT_COMPILE_COMMANDS OFF
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/races
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/races)
  foreach(twin IN LISTS ARGN)
    target_compile_definitions(${target} PRIVATE
      "$<FILTER:$<TARGET_PROPERTY:${twin},COMPILE_DEFINITIONS>,EXCLUDE,^KOKKOS_>")
    target_include_directories(${target} PRIVATE
      $<TARGET_PROPERTY:course-races-side,INTERFACE_INCLUDE_DIRECTORIES>
      $<TARGET_PROPERTY:${twin},INCLUDE_DIRECTORIES>)
  endforeach()
endfunction()

# Adds the checked twin of a Kokkos-side archive, from the sources in ARGN.
function(_course_checked_archive archive)
  add_library(${archive}-checked OBJECT EXCLUDE_FROM_ALL ${ARGN})
  _course_checked(${archive}-checked ${archive})
endfunction()

# Links the checker into `target`, and the checked twins of the archives in ARGN.
function(_course_link_checker target)
  list(TRANSFORM ARGN APPEND -checked OUTPUT_VARIABLE twins)
  target_link_libraries(${target} PRIVATE ${twins} course-checker)
endfunction()

# Adds NAME-races, and leaves a note by which support/races/races.py finds it.
function(_course_checked_executable name)
  add_executable(${name}-races EXCLUDE_FROM_ALL ${ARGN})
  set_target_properties(${name}-races PROPERTIES OUTPUT_NAME ${name})
  _course_checked(${name}-races)
  get_directory_property(only_for_its_libraries EXCLUDE_FROM_ALL)
  if(NOT only_for_its_libraries)
    file(APPEND ${CMAKE_BINARY_DIR}/checked-programs "${name} ${PROJECT_BINARY_DIR}/bin/races\n")
  endif()
endfunction()
file(WRITE ${CMAKE_BINARY_DIR}/checked-programs "")

# Adds the checked twin of a program with two sides.
function(_course_checked_twin name sources archives)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  set(kernels ${name}-kernels-checked)
  add_library(${kernels} SHARED EXCLUDE_FROM_ALL ${sources} ${exports})
  _course_checked(${kernels} ${name}-kernels)
  _course_link_checker(${kernels} ${archives})
  target_link_options(${kernels} PRIVATE "LINKER:--version-script=${exports}")

  # As sources, the program's objects would make us wait for its ordinary kernels too. Ninja can
  # build them alone; Make cannot.
  _course_checked_executable(${name} ${exports})
  set(objects $<TARGET_OBJECTS:${name}>)
  target_link_options(${name}-races PRIVATE ${objects})
  set_target_properties(${name}-races PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS ${objects})
  if(NOT CMAKE_GENERATOR STREQUAL Ninja)
    add_dependencies(${name}-races ${name})
  endif()
  target_link_libraries(${name}-races PRIVATE
    "$<FILTER:$<TARGET_PROPERTY:${name},LINK_LIBRARIES>,EXCLUDE,-kernels$>" ${kernels})
endfunction()

# course_checked_program(NAME KOKKOS source... [USES library...])
#
# A program that has a Kokkos side only, with its own main(), and exists only as NAME-races.
function(course_checked_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "KOKKOS;USES")
  _course_archives(archives kokkos ${arg_USES})
  _course_checked_executable(${name} ${arg_KOKKOS})
  _course_link_checker(${name}-races ${archives})
endfunction()
