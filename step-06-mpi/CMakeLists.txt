if(NOT DEAL_II_WITH_P4EST)
  message(STATUS "Skipping step 6: this deal.II has no p4est. Debian's libdeal.ii-dev has.")
  return()
endif()
course_library(mpi DEALII partition.cc ghost_exchange.cc ../support/mesh/watertight_ghosts.cc
  KOKKOS device.cc USES solver)
course_program(step-06 DEALII main.cc USES mpi helmholtz)
