# Step 5 as its users run it.
if(TARGET step-05 AND DEAL_II_WITH_MUPARSER)
  foreach(name values mistakes units results)
    add_test(NAME solver.${name}
      COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(solver.${name} PROPERTIES
      ENVIRONMENT STEP=$<TARGET_FILE:step-05> TIMEOUT 900)
  endforeach()
endif()
