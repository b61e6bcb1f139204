# Step 6 as its users run it.

# mpi_test(NAME STEP command...): a test that starts ranks, with the program STEP at hand. There may
# be more ranks than cores, so a rank that waits gives way.
function(mpi_test name step)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/mpi_settings OUTPUT_VARIABLE settings)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/tools/mpi_settings)
  string(REGEX MATCHALL "[^\n]+" settings "${settings}")
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 PROCESSORS 2)
  set_property(TEST ${name} PROPERTY ENVIRONMENT
    STEP=$<TARGET_FILE:${step}> STEP_5=$<TARGET_FILE:step-05>
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/solver:${PROJECT_SOURCE_DIR}/tests/mpi
    ${settings} OMPI_MCA_mpi_yield_when_idle=1)
endfunction()

if(TARGET step-06 AND DEAL_II_WITH_MUPARSER)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/test_ranks.py)
  mpi_test(mpi.ranks step-06 Python3::Interpreter ${script} Quick)
  mpi_test(mpi.more-ranks step-06 Python3::Interpreter ${script} Slow)
  set_tests_properties(mpi.more-ranks PROPERTIES LABELS slow)
endif()
