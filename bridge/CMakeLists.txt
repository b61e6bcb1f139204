if(DEAL_II_VERSION VERSION_LESS 9.7)
  message(STATUS "Skipping the bridge: it needs deal.II 9.7 or later, "
                 "and this is ${DEAL_II_VERSION}.")
  return()
endif()
course_program(bridge DEALII main.cc USES helmholtz)

# deal.II's kernels are compiled with this file. For a fair race they get the flags of ours.
set_property(SOURCE main.cc PROPERTY COMPILE_OPTIONS
  $<$<CONFIG:Release>:-O3> $<$<BOOL:${COURSE_NATIVE}>:-march=native>)
