# A game that embeds libheel: an installed one, or with -DHEEL_GIT_URL=URL, one built from source.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(HEEL_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(heel GIT_REPOSITORY ${HEEL_GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(heel)
elseif(NOT TARGET heel::heel)
    find_package(heel 0.1 REQUIRED)
endif()

add_executable(game game.c)
target_compile_features(game PRIVATE c_std_11)
target_link_libraries(game PRIVATE heel::heel)
