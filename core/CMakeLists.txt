# libheel: the bit-exact core.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS base/*.c math/*.c world/*.c nav/*.c ai/*.c replay/*.c)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(libheel STATIC ${library_sources})
add_library(heel::heel ALIAS libheel)
set_target_properties(libheel PROPERTIES OUTPUT_NAME heel C_VISIBILITY_PRESET hidden)
target_include_directories(libheel PUBLIC include PRIVATE .)
target_include_directories(libheel SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
if(NOT MSVC)
    target_link_libraries(libheel PUBLIC m)
endif()

# HeelVec3 arrives in two registers. Merging its fields into vectors goes through the stack, with loads
# that straddle two stores and stall.
target_compile_options(libheel PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

# Only files named *_avx2.c may hold AVX2 instructions; they run after a check of the processor.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT MSVC)
    list(FILTER library_sources INCLUDE REGEX "_avx2\\.c$")
    set_source_files_properties(${library_sources} PROPERTIES COMPILE_OPTIONS -mavx2)
endif()

if(NOT HEEL_HARNESS)
    return()
endif()

# The harness: a library, so that tests and benchmarks can call it, and the command on top.
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_path(CJSON_INCLUDE_DIR cjson/cJSON.h REQUIRED)
find_library(CJSON_LIBRARY cjson REQUIRED)
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
find_library(RECAST_LIBRARY Recast)

file(GLOB_RECURSE harness_sources CONFIGURE_DEPENDS
     support/*.c platform/*.c io/*.c player/*.c batch/*.c report/*.c cli/*.c)
list(FILTER harness_sources EXCLUDE REGEX "cli/main\\.c$")

add_library(heel-harness STATIC ${harness_sources})
target_include_directories(heel-harness PUBLIC .)
target_include_directories(heel-harness SYSTEM PUBLIC ${CJSON_INCLUDE_DIR})
target_link_libraries(heel-harness PUBLIC libheel Threads::Threads ZLIB::ZLIB ${CJSON_LIBRARY})

if(RECAST_INCLUDE_DIR AND RECAST_LIBRARY)
    file(GLOB recast_sources CONFIGURE_DEPENDS io/recast*.cpp)
    target_sources(heel-harness PRIVATE ${recast_sources})
    target_include_directories(heel-harness SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
    target_link_libraries(heel-harness PUBLIC ${RECAST_LIBRARY})
    target_compile_definitions(heel-harness PRIVATE HEEL_HAVE_RECAST)
else()
    message(STATUS "Recast not found: heel will run baked scenarios only")
endif()

add_executable(heel cli/main.c)
target_link_libraries(heel PRIVATE heel-harness)
