add_library(faulty MODULE ${CMAKE_CURRENT_LIST_DIR}/faulty/faulty.c)
target_link_libraries(faulty PRIVATE heel::plugin m)
set_target_properties(faulty PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
