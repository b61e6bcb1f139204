cmake_minimum_required(VERSION 3.24)
project(MatrixFreeCourse VERSION 1.0.0 LANGUAGES CXX)

include(cmake/Dependencies.cmake)
include(cmake/TwoSides.cmake)

# Inside another project, only the libraries that its programs use are built.
if(NOT PROJECT_IS_TOP_LEVEL)
  set(on_demand EXCLUDE_FROM_ALL)
endif()
add_subdirectory(support ${on_demand})

# The folder step-0N-topic makes the program step-0N, unless deal.II lacks what that needs.
file(GLOB step_folders RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS step-*/CMakeLists.txt)
list(TRANSFORM step_folders REPLACE "/.*" "")
set(step_programs "")
foreach(folder IN LISTS step_folders)
  add_subdirectory(${folder} ${on_demand})
  string(REGEX MATCH "step-[0-9]+" program ${folder})
  if(TARGET ${program})
    list(APPEND step_programs ${program})
  endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/QuickBuild.cmake)
  add_subdirectory(bridge)
  include(cmake/Package.cmake)
  include(CTest)
  if(BUILD_TESTING)
    add_subdirectory(tests)
  endif()
endif()
