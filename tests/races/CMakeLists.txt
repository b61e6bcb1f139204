# A compiler takes one sanitizer at a time, and the checker uses ThreadSanitizer's hooks.
get_directory_property(options COMPILE_OPTIONS)
if("${options} ${CMAKE_CXX_FLAGS}" MATCHES -fsanitize=)
  return()
endif()

course_checked_program(faults KOKKOS faults.cc)
# The same kernels with the real Kokkos, for compare-with-sanitizer.
add_executable(faults-on-device EXCLUDE_FROM_ALL faults.cc)
_course_side(faults-on-device kokkos)

course_checked_program(slips KOKKOS slips.cc USES fe-evaluation)
course_checked_program(stand-in KOKKOS test_stand_in.cc USES shape-eval)
target_link_libraries(stand-in-races PRIVATE GTest::gtest_main)
add_test(NAME races.stand-in COMMAND stand-in-races)

set(step_8 ${PROJECT_SOURCE_DIR}/step-08-performance)
course_checked_program(costs KOKKOS test_costs.cc ${step_8}/device.cc USES helmholtz)
target_link_libraries(costs-races PRIVATE GTest::gtest_main)
add_test(NAME races.costs COMMAND costs-races)

course_program(colours DEALII colours.cc KOKKOS colours_device.cc USES hanging-nodes oracle)
set_target_properties(colours PROPERTIES EXCLUDE_FROM_ALL ON)

list(TRANSFORM step_programs APPEND -races OUTPUT_VARIABLE checked_steps)
add_custom_target(checked-programs-for-tests ALL)
add_dependencies(checked-programs-for-tests ${checked_steps} faults-races stand-in-races
  colours-races slips-races costs-races)

foreach(name faults command steps barriers)
  add_test(NAME races.${name}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(races.${name} PROPERTIES
    ENVIRONMENT "BUILD=${CMAKE_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}" TIMEOUT 1800)
endforeach()
set_tests_properties(races.barriers PROPERTIES LABELS slow)
