add_subdirectory(${PROJECT_SOURCE_DIR}/scenarios/embedding embedding-example)
# Lets the test see any call that goes round the game's allocator.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(embedding.game_services PRIVATE LINKER:--wrap=malloc)
    target_compile_definitions(embedding.game_services PRIVATE MALLOC_IS_WRAPPED)
endif()
