# A handout has no questions.
if(EXISTS ${PROJECT_SOURCE_DIR}/exam/exercises)
  add_test(NAME exam COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_exam.py)
endif()
