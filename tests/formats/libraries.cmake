# Built against the frozen headers alone. The second claims an ABI that does not exist yet.
foreach(name frozen future)
    add_library(${name} MODULE ${CMAKE_CURRENT_LIST_DIR}/v1/plugin/frozen.c)
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_LIST_DIR}/v1/plugin)
    set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
target_compile_definitions(future PRIVATE CLAIMED_ABI=9999)
