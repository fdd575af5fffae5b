find_package(Python REQUIRED COMPONENTS Interpreter)
add_test(NAME Python.Pytest COMMAND ${Python_EXECUTABLE} -m pytest --quiet
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(Python.Pytest PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
add_dependencies(lanelife_tests lanelife_python)
