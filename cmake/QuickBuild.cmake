# What shortens the build of the course itself. A project that uses the course has none of it.

# Parsing deal.II's headers is two thirds of the work of compiling a file of that side. So the steps
# and their libraries share one precompiled header. It takes 500 MB of the build folder, which
# -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON saves.

file(CONFIGURE OUTPUT no_code.cc CONTENT "")
add_library(course-headers OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/no_code.cc)
_course_side(course-headers dealii)
target_precompile_headers(course-headers PRIVATE
  <deal.II/base/quadrature_lib.h> <deal.II/dofs/dof_accessor.h> <deal.II/dofs/dof_tools.h>
  <deal.II/fe/fe_q.h> <deal.II/fe/fe_values.h> <deal.II/fe/mapping_q.h>
  <deal.II/grid/grid_generator.h> <deal.II/lac/affine_constraints.h>)
# GCC's record of where each macro was expanded is a sixth of that header.
set(no_record $<$<CXX_COMPILER_ID:GNU>:-ftrack-macro-expansion=0>)
target_compile_options(course-headers PRIVATE ${no_record})

# Lets the deal.II side of `target` use it. Its files must be optimised, if only by -Og.
function(_course_use_headers target)
  target_precompile_headers(${target} REUSE_FROM course-headers)
  # The options must be the header's, and a program would have -fPIE.
  target_compile_options(${target} PRIVATE -fPIC ${no_record})
  # From version 13 on, GCC compares these two as well, and only -O2 implies them.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13
     AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND CMAKE_BUILD_TYPE STREQUAL Release)
    target_compile_options(${target} PRIVATE -munroll-only-small-loops -mvzeroupper)
  endif()
endfunction()

# These need few of the headers or none, and the first two steps should not wait for them.
set(light "^(step-0[12]|course-(support|mesh-readers|json|benchmark)-dealii)$")
foreach(folder support ${step_folders})
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    if(target MATCHES "^(step-[0-9]+|mesh-info|course-.*-dealii)$" AND NOT target MATCHES "${light}")
      _course_use_headers(${target})
    endif()
  endforeach()
endforeach()

# Steps 1 to 4 check small cases and time nothing, and these libraries have no hot loop.
set_target_properties(step-01 step-02 step-03 step-04 course-support-dealii course-json-dealii
  course-driver-dealii mesh-info PROPERTIES COURSE_COLD ON)
if(NOT Kokkos_ROOT)
  set_target_properties(step-01-kernels step-02-kernels step-03-kernels step-04-kernels
    PROPERTIES COURSE_COLD ON)
endif()
