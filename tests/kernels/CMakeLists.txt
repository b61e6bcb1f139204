# Steps 1 and 2: tensors, device vectors, 1D matrices and sweeps.
course_program(test-kernels
  DEALII main.cc test_step_1.cc test_step_2.cc
  KOKKOS tensors.cc sweeps.cc
  USES shape-eval)
set_source_files_properties(test_step_1.cc test_step_2.cc PROPERTIES COMPILE_OPTIONS -Og)
target_link_libraries(test-kernels PRIVATE GTest::gtest)
add_test(NAME kernels.units COMMAND test-kernels)
