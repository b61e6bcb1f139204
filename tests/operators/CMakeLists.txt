# Steps 3 to 5: the traps, and the properties on random meshes. Step 4 lends its gather and scatter.
course_program(test-operators
  DEALII ../kernels/main.cc spaces.cc test_traps.cc test_properties.cc test_solves.cc
         test_equations.cc
  KOKKOS kernels.cc equations.cc ../../step-04-hanging-nodes/device.cc
  USES helmholtz)
# Optimising these would take longer than running them.
set_source_files_properties(test_traps.cc test_properties.cc test_equations.cc
  PROPERTIES COMPILE_OPTIONS -Og)
set_source_files_properties(test_solves.cc PROPERTIES COMPILE_OPTIONS "${solver_at_Og}")
set_source_files_properties(equations.cc PROPERTIES COMPILE_OPTIONS -O1)
target_link_libraries(test-operators PRIVATE GTest::gtest)

foreach(part Traps Properties Solves Equations)
  string(TOLOWER ${part} name)
  add_test(NAME operators.${name} COMMAND test-operators --gtest_filter=${part}.*
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
