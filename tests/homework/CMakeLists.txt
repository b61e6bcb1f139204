set(here ${CMAKE_CURRENT_SOURCE_DIR})
foreach(name tool class host_calls lab variants new new_step marking copy round)
  add_test(NAME homework.${name} COMMAND Python3::Interpreter ${here}/test_${name}.py)
endforeach()
add_test(NAME homework.exercises
  COMMAND Python3::Interpreter ${here}/test_exercises.py --bench ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(homework.marking homework.copy homework.round homework.exercises
  PROPERTIES LABELS slow TIMEOUT 3000 ENVIRONMENT CMAKE_BUILD_PARALLEL_LEVEL=1)
