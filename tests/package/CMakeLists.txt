# The tests build the example outside the checkout. This target is for editors and the linter.
set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
set(example ${PROJECT_SOURCE_DIR}/example)
if(TARGET course-equations)
  course_program(fibres DEALII ${example}/main.cc KOKKOS ${example}/fibres.cc USES equations)
endif()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME package.configure COMMAND Python3::Interpreter ${here}/test_configure.py)
# Each way to the example compiles the libraries anew, so CTest takes only the first.
if(TARGET course-equations)
  mpi_test(package.example step-07
    Python3::Interpreter ${here}/test_example.py ${PROJECT_BINARY_DIR} -k installation -k short)
  # It is mostly a compiler, and so runs among the others.
  set_tests_properties(package.example PROPERTIES LABELS slow TIMEOUT 1800 COST 0)
endif()
if(CMAKE_GENERATOR STREQUAL Ninja)
  add_test(NAME package.sides COMMAND Python3::Interpreter ${here}/test_sides.py ${CMAKE_BINARY_DIR})
endif()
