# For tests/package/test_example.py, which puts today's homework/marking into this folder.
set(marking homework/marking)
course_program(check DEALII ${marking}/main.cc USES solver
  KOKKOS check.cc ${marking}/boxes.cc ${marking}/marking.cc ${marking}/polynomials.cc)
target_include_directories(check-kernels PRIVATE .)
