find_path(DETOUR_INCLUDE_DIR DetourNavMesh.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
target_include_directories(test-nav-helpers SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
target_link_libraries(test-nav-helpers PUBLIC ${DETOUR_LIBRARY})
