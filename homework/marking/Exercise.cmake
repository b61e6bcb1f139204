# The program that marks an exercise.

option(COURSE_PRECOMPILE "Precompile Kokkos's headers: 130 MB that pay off over many answers" OFF)

# To link deal.II's 400 libraries takes longer than to compile an answer. The kernels need only the
# one that holds Kokkos, and the program around them stays as it is.
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(kokkos_core ${DEAL_II_LIBRARIES_RELEASE})
list(FILTER kokkos_core INCLUDE REGEX kokkoscore)
# A newer deal.II has a target for each dependency. Kokkos's is empty if Kokkos is part of Trilinos.
foreach(holder dealii::interface_trilinos dealii::interface_kokkos)
  if(TARGET ${holder})
    get_target_property(libraries ${holder} INTERFACE_LINK_LIBRARIES)
    if(libraries MATCHES kokkoscore)
      set(kokkos_core ${holder})
    endif()
  endif()
endforeach()
if(kokkos_core AND NOT Kokkos_ROOT)
  set_target_properties(course-kokkos-side PROPERTIES INTERFACE_LINK_LIBRARIES "${kokkos_core}")
endif()

target_compile_definitions(course-kokkos-side INTERFACE COURSE_CHECK_KERNELS)

# Leaves what homework/host_calls.py needs to see which functions the kernels of `target` call: a
# mark on those for the device, a section for each, and the line of each call.
function(_course_show_calls target)
  target_include_directories(${target} BEFORE PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/marked)
  # With DWARF 5, addr2line takes the first header for the source file.
  target_compile_options(${target} PRIVATE
    -ffunction-sections "SHELL:-gdwarf-4 $<IF:$<CONFIG:Debug>,-g2,-g1>")
  set_source_files_properties(checks/check.cc PROPERTIES COMPILE_OPTIONS -fno-inline)
endfunction()

# course_exercise(RACE_CHECKED ON|OFF KOKKOS source... [DEALII source...])
#
# Makes bin/check. A race-checked exercise has a Kokkos side only, and makes bin/races/check.
function(course_exercise)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" RACE_CHECKED "DEALII;KOKKOS")
  set(main ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/main.cc)
  if(arg_RACE_CHECKED)
    course_checked_program(check KOKKOS ${main} ${arg_KOKKOS})
    set_target_properties(check-races PROPERTIES EXCLUDE_FROM_ALL OFF)
    set(program check-races)
    set(kernels check-races)
  else()
    course_program(check DEALII ${main} ${arg_DEALII} KOKKOS ${arg_KOKKOS})
    set(program check)
    set(kernels check-kernels)
    # To load deal.II's libraries takes longer than most checks do.
    if(NOT arg_DEALII)
      set_target_properties(check PROPERTIES LINK_LIBRARIES check-kernels)
      target_compile_features(check PRIVATE cxx_std_17)
    endif()
    if(COURSE_PRECOMPILE AND NOT Kokkos_ROOT)
      target_precompile_headers(${kernels} PRIVATE <Kokkos_Core.hpp> <experimental/simd>)
    endif()
  endif()
  target_include_directories(${kernels} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/checks)
  # An unfinished answer leaves much unused.
  target_compile_options(${kernels} PRIVATE -Wno-unused -Wno-unused-parameter)
  # An optimiser merges functions, and a GPU's compiler needs no help.
  if(arg_RACE_CHECKED OR (CMAKE_BUILD_TYPE MATCHES "^(Homework|Debug)$" AND NOT Kokkos_ENABLE_CUDA
                          AND NOT Kokkos_ENABLE_HIP AND NOT Kokkos_ENABLE_SYCL))
    _course_show_calls(${kernels})
  endif()
  add_test(NAME check COMMAND ${program})
endfunction()
