# Libraries and programs with two sides. Both commands take:
#
#   DEALII  sources that may include deal.II, and no Kokkos header
#   KOKKOS  sources that may include Kokkos, and no deal.II header
#   USES    course libraries; what those use comes along
#
# Headers of other folders are included from the top, as "step-01-tensor/tensor.h".

include(${CMAKE_CURRENT_LIST_DIR}/Races.cmake)

# Sets up one side of a library or program.
function(_course_side target side)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH top)
  target_include_directories(${target} PRIVATE ${top})
  target_link_libraries(${target} PRIVATE course-${side}-side)
  target_compile_options(${target} PRIVATE -Wall -Wextra)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    CXX_EXTENSIONS OFF
    BUILD_RPATH_USE_ORIGIN ON
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  if(side STREQUAL kokkos)
    # Nothing outside replaces a kernel's functions, so the compiler may inline them all.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    get_property(nvcc GLOBAL PROPERTY COURSE_USES_NVCC)
    if(nvcc)
      # Kokkos swaps the compiler for nvcc, and does not recognise it behind a launcher such as ccache.
      set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
    endif()
  endif()
endfunction()

# Lists the archives that the libraries in ARGN hold for one side, each before those that it needs.
function(_course_archives result side)
  set(archives "")
  foreach(library IN LISTS ARGN)
    get_target_property(more course-${library} COURSE_${side}_ARCHIVES)
    list(APPEND archives ${more})
  endforeach()
  list(REVERSE archives)
  list(REMOVE_DUPLICATES archives)
  list(REVERSE archives)
  set(${result} "${archives}" PARENT_SCOPE)
endfunction()

# Lets `program` carry the text files in ARGN, so that it can be moved. In the generated `header`,
# a file a.msh is the string a_msh.
function(_course_carry program header)
  set(content "")
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    string(APPEND content "const char ${name}[] = R\"text(${text})text\";\n")
  endforeach()
  file(CONFIGURE OUTPUT ${header} CONTENT "@content@" @ONLY)
  target_include_directories(${program} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# course_library(NAME [DEALII source...] [KOKKOS source...] [USES library...])
function(course_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "DEALII;KOKKOS;USES")
  add_library(course-${name} INTERFACE)
  foreach(side dealii kokkos)
    string(TOUPPER ${side} keyword)
    _course_archives(archives ${side} ${arg_USES})
    if(arg_${keyword})
      add_library(course-${name}-${side} STATIC EXCLUDE_FROM_ALL ${arg_${keyword}})
      _course_side(course-${name}-${side} ${side})
      list(PREPEND archives course-${name}-${side})
    endif()
    set_target_properties(course-${name} PROPERTIES COURSE_${side}_ARCHIVES "${archives}")
  endforeach()
  if(arg_KOKKOS)
    _course_checked_archive(course-${name}-kokkos ${arg_KOKKOS})
  endif()
endfunction()

# course_program(NAME DEALII source... [KOKKOS source...] [USES library...])
#
# All of the program's Kokkos side goes into one shared object, with Kokkos if that is static.
function(course_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "DEALII;KOKKOS;USES")
  _course_archives(dealii_archives dealii ${arg_USES})
  _course_archives(kokkos_archives kokkos ${arg_USES})

  add_executable(${name} ${arg_DEALII})
  target_link_libraries(${name} PRIVATE ${dealii_archives})
  if(arg_KOKKOS OR kokkos_archives)
    set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
    # It takes the archives' objects whole: what the deal.II side will call is not known yet.
    list(TRANSFORM kokkos_archives REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
    add_library(${name}-kernels SHARED EXCLUDE_FROM_ALL ${arg_KOKKOS} ${objects} ${exports})
    _course_side(${name}-kernels kokkos)
    add_dependencies(${name}-kernels course-kokkos-side ${kokkos_archives})
    target_link_options(${name}-kernels PRIVATE "LINKER:--version-script=${exports}")
    set_target_properties(${name}-kernels PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(${name} PRIVATE ${name}-kernels)
    _course_checked_twin(${name} "${arg_KOKKOS}" "${kokkos_archives}")
  endif()
  _course_side(${name} dealii)
endfunction()
