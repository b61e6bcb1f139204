# The readers of mesh files: on their own, and as step 5's users meet them.
course_program(test-readers DEALII test_abaqus.cc test_damage.cc USES mesh-readers)
set_source_files_properties(test_abaqus.cc test_damage.cc PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(test-readers PRIVATE GTest::gtest_main)
target_compile_definitions(test-readers PRIVATE COURSE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test(NAME mesh.readers COMMAND test-readers)

if(DEAL_II_WITH_MUPARSER)
  foreach(name files contacts)
    add_test(NAME mesh.${name}
      COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(mesh.${name} PROPERTIES TIMEOUT 900
      ENVIRONMENT "STEP=$<TARGET_FILE:step-05>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/solver")
  endforeach()
endif()
