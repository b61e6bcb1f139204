# Steps 10 and 11 as their users run them.
if(TARGET step-11 AND DEAL_II_WITH_MUPARSER)
  foreach(name elasticity supports newton)
    set(step step-10)
    if(name STREQUAL newton)
      set(step step-11)
    endif()
    mpi_test(solids.${name} ${step} ${CMAKE_COMMAND} -E env STEP_10=$<TARGET_FILE:step-10>
      --modify PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/boundaries
      ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  endforeach()
endif()

if(NOT Kokkos_ROOT) # The test calls the functions on the host.
  add_executable(test-dual test_dual.cc)
  _course_side(test-dual kokkos)
  set_target_properties(test-dual PROPERTIES COURSE_COLD ON)
  target_link_libraries(test-dual PRIVATE GTest::gtest_main)
  add_test(NAME solids.dual COMMAND test-dual)
endif()
