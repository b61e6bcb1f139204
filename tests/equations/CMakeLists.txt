# Equations of a user's own. The example's target is in ../package.
if(TARGET course-equations)
  course_program(test-equations DEALII test_linear_system.cc KOKKOS equations.cc USES equations)
  # Optimising these would take longer than running them.
  set_source_files_properties(test_linear_system.cc PROPERTIES COMPILE_OPTIONS -Og)
  set_source_files_properties(equations.cc PROPERTIES COMPILE_OPTIONS -O1)
  target_link_libraries(test-equations PRIVATE GTest::gtest)
  mpi_test(equations.on-1 step-07 mpirun -n 1 $<TARGET_FILE:test-equations>)
  mpi_test(equations.on-3 step-07 mpirun -n 3 $<TARGET_FILE:test-equations> --gtest_filter=Solves.*)

  if(CMAKE_EXPORT_COMPILE_COMMANDS AND NOT Kokkos_ROOT)
    add_test(NAME equations.slips
      COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_slips.py)
    set_tests_properties(equations.slips PROPERTIES ENVIRONMENT BUILD=${CMAKE_BINARY_DIR})
  endif()
endif()
