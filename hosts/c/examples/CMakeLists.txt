# A project of a user's own: it finds the installed package.
cmake_minimum_required(VERSION 3.20)
project(anyup_examples LANGUAGES C)
find_package(anyup 0.1 REQUIRED)
set(CMAKE_C_STANDARD 99)

add_executable(planet planet.c)
target_link_libraries(planet anyup::static)

add_executable(sim sim.c)
target_link_libraries(sim anyup::shared)

find_package(SDL2 2.0.18 QUIET)
if(SDL2_FOUND)
  enable_language(CXX)
  set(CMAKE_CXX_STANDARD 17)
  add_executable(window window/main.cpp)
  target_link_libraries(window anyup::shared SDL2::SDL2)
else()
  message(STATUS "SDL2 was not found, so the game in a window is left out")
endif()
