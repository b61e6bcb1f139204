# Steps 12 and 13 as their users run them.
if(TARGET step-13 AND DEAL_II_WITH_MUPARSER)
  set(names stokes dg)
  set(steps step-12 step-13)
  foreach(name step IN ZIP_LISTS names steps)
    mpi_test(flow.${name} ${step} ${CMAKE_COMMAND} -E env --modify
      PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/boundaries
      ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  endforeach()
endif()
