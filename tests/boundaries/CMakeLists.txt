# Step 9 as its users run it, and the names and curved cells of mesh files.
if(TARGET step-09 AND DEAL_II_WITH_MUPARSER)
  foreach(name values faces insulated names)
    mpi_test(boundaries.${name} step-09 ${CMAKE_COMMAND} -E env MESH_INFO=$<TARGET_FILE:mesh-info>
      ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  endforeach()
endif()
