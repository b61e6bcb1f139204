# The script asks Ninja how the tests are built. It links kernels into the program itself, where
# only deal.II's own Kokkos can be reached.
if(CMAKE_GENERATOR STREQUAL Ninja AND NOT Kokkos_ROOT)
  add_test(NAME mutations.caught
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/mutate.py ${CMAKE_BINARY_DIR})
  set_tests_properties(mutations.caught PROPERTIES LABELS slow TIMEOUT 1800)
  add_test(NAME mutations.edits
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_edits.py)
  set_tests_properties(mutations.edits PROPERTIES LABELS slow ENVIRONMENT BUILD=${CMAKE_BINARY_DIR})
  if(TARGET step-07 AND DEAL_II_WITH_MUPARSER)
    mpi_test(mutations.on-ranks step-07
      Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/mutate.py ${CMAKE_BINARY_DIR} --on-ranks)
    # It is mostly a compiler, and so runs among the others.
    set_tests_properties(mutations.on-ranks PROPERTIES LABELS slow COST 0)
  endif()
endif()
