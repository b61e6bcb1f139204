if(NOT DEAL_II_WITH_P4EST OR NOT DEAL_II_WITH_UMFPACK)
  message(STATUS "Skipping step 7: this deal.II lacks p4est or UMFPACK. Debian's has both.")
  return()
endif()
course_library(algebraic DEALII ../support/algebraic/algebraic_inverse.cc)
course_library(multigrid DEALII patches.cc cell_values.cc coarse_solver.cc v_cycle.cc
  ../support/algebraic/free_constant.cc ../support/mesh/coarser_mesh.cc KOKKOS device.cc USES mpi algebraic)
course_library(float-helmholtz KOKKOS float_operator.cc USES helmholtz)
course_program(step-07 DEALII main.cc USES multigrid float-helmholtz)

# All of steps 1 to 7 for an equation of the user's own; see doc/package.md.
set(own ../support/equation)
course_library(solution DEALII ${own}/point_values.cc ${own}/solution.cc USES mpi output)
course_library(equations DEALII ${own}/linear_system.cc
  KOKKOS ${own}/forms_2d.cc ${own}/forms_3d.cc USES multigrid solution oracle)

# Compiled as one, a library's files parse deal.II's headers once.
set_target_properties(course-multigrid-dealii course-solution-dealii PROPERTIES UNITY_BUILD ON)
