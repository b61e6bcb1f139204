foreach(name weaver book sizes slides commands)
  add_test(NAME book.${name}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
endforeach()
# In one process, they share one book and one browser.
add_test(NAME book.browser
  COMMAND Python3::Interpreter -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR} -p test_browser_*.py)
set_tests_properties(book.browser PROPERTIES LABELS slow TIMEOUT 900)
# The commands that it runs build in build/release, where other tests may have their programs.
set_tests_properties(book.commands PROPERTIES LABELS slow RUN_SERIAL ON TIMEOUT 3000)
