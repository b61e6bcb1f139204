course_program(test-support DEALII test_input.cc test_results.cc USES driver oracle)
target_link_libraries(test-support PRIVATE GTest::gtest_main)
target_compile_definitions(test-support PRIVATE COURSE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test(NAME support.units COMMAND test-support)

if(DEAL_II_WITH_P4EST AND DEAL_II_WITH_MUPARSER)
  course_program(test-ranks DEALII ranks.cc USES driver oracle)
  add_test(NAME support.ranks
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_ranks.py)
  set_tests_properties(support.ranks PROPERTIES ENVIRONMENT PROGRAM=$<TARGET_FILE:test-ranks>)
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_test(NAME support.simd
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_simd.py ${CMAKE_CXX_COMPILER})
endif()
