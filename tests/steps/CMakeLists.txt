# Every step, and the bridge, prints its expected-output, answers --help, and refuses an option that
# it does not know.
set(tools ${PROJECT_SOURCE_DIR}/tools)
foreach(program IN LISTS step_programs ITEMS bridge)
  if(TARGET ${program})
    get_target_property(folder ${program} SOURCE_DIR)
    add_test(NAME ${program}.output
      COMMAND Python3::Interpreter ${tools}/compare_output.py ${folder}/expected-output
              ${tools}/launch $<TARGET_FILE:${program}>)
    add_test(NAME ${program}.command-line
      COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_command_line.py)
    set_tests_properties(${program}.output ${program}.command-line PROPERTIES
      ENVIRONMENT STEP=$<TARGET_FILE:${program}> TIMEOUT 900)
  endif()
endforeach()
