add_library(fault-shim MODULE ${CMAKE_CURRENT_LIST_DIR}/shim/shim.c)
target_compile_options(fault-shim PRIVATE -fno-sanitize=all) # It runs before they have started.
target_link_libraries(fault-shim PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(fault-shim PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
