# Each folder below holds the tests of one part of the course.
find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# mpi_test(NAME STEP command...): a test that starts ranks, with the program STEP at hand. There may
# be more ranks than cores, so a rank that waits gives way. A compiler does not give the core back
# as another rank would, so a low cost makes CTest run these tests last, beside each other.
function(mpi_test name step)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/mpi_settings OUTPUT_VARIABLE settings)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/tools/mpi_settings)
  string(REGEX MATCHALL "[^\n]+" settings "${settings}")
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 COST -1)
  set_property(TEST ${name} PROPERTY ENVIRONMENT
    STEP=$<TARGET_FILE:${step}> STEP_5=$<TARGET_FILE:step-05>
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/solver:${PROJECT_SOURCE_DIR}/tests/mpi
    ${settings} OMPI_MCA_mpi_yield_when_idle=1)
endfunction()

# For a file that holds a solver of deal.II's and has -Og: GCC 14 then misreads Boost's signals.
set(solver_at_Og -Og $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

# To optimise these further would take longer than to run them.
foreach(program test-kernels test-operators test-levels test-equations test-support test-ranks
    print-masks colours)
  if(TARGET ${program} AND CMAKE_BUILD_TYPE STREQUAL Release)
    _course_use_headers(${program})
    set_target_properties(${program} PROPERTIES COURSE_COLD ON)
  endif()
endforeach()
