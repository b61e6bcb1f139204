# Step 7: its parts, and the program as its users run it.
if(TARGET step-07 AND DEAL_II_WITH_MUPARSER)
  course_program(test-levels DEALII test_levels.cc USES multigrid float-helmholtz)
  # Optimising it would take longer than running it.
  set_source_files_properties(test_levels.cc PROPERTIES COMPILE_OPTIONS "${solver_at_Og}")
  target_link_libraries(test-levels PRIVATE GTest::gtest)
  foreach(ranks 1 3)
    mpi_test(multigrid.levels-on-${ranks} step-07 mpirun -n ${ranks} $<TARGET_FILE:test-levels>)
  endforeach()

  set(script ${CMAKE_CURRENT_SOURCE_DIR}/test_solves.py)
  mpi_test(multigrid.solves step-07 Python3::Interpreter ${script} Quick)
  mpi_test(multigrid.units step-07
    ${CMAKE_COMMAND} -E env MULTIGRID=1 ${Python3_EXECUTABLE} tests/solver/test_units.py)
  # It starts no ranks, and so runs among the others.
  set_tests_properties(multigrid.units PROPERTIES COST 0)
  mpi_test(multigrid.larger-solves step-07 Python3::Interpreter ${script} Slow)
  set_tests_properties(multigrid.larger-solves PROPERTIES LABELS slow)
endif()
