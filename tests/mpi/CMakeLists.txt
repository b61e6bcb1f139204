# Step 6 as its users run it.
if(TARGET step-06 AND DEAL_II_WITH_MUPARSER)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/test_ranks.py)
  mpi_test(mpi.ranks step-06 Python3::Interpreter ${script} Quick)
  mpi_test(mpi.more-ranks step-06 Python3::Interpreter ${script} Slow)
  set_tests_properties(mpi.more-ranks PROPERTIES LABELS slow)
endif()
