# Builds anyup's C library with cargo, and installs it with a CMake package and a pkg-config file.
cmake_minimum_required(VERSION 3.20)
project(anyup VERSION 0.1.0 LANGUAGES C)
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

get_filename_component(checkout "${CMAKE_CURRENT_SOURCE_DIR}/../.." ABSOLUTE)
set(ANYUP_BUILT "" CACHE PATH "A folder in which cargo has built anyup_c already")
if(NOT ANYUP_BUILT)
  set(ANYUP_BUILT "${CMAKE_CURRENT_BINARY_DIR}/cargo/release")
  add_custom_target(cargo ALL
    COMMAND cargo build --release --locked -p anyup_c --target-dir "${CMAKE_CURRENT_BINARY_DIR}/cargo"
    WORKING_DIRECTORY "${checkout}" USES_TERMINAL)
endif()

set(static_file "${CMAKE_STATIC_LIBRARY_PREFIX}anyup_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared_file "${CMAKE_SHARED_LIBRARY_PREFIX}anyup_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
# What Rust's standard library needs beside the static library.
if(WIN32)
  set(system_libraries kernel32 ntdll userenv ws2_32 dbghelp)
  install(FILES "${ANYUP_BUILT}/${shared_file}.lib" TYPE LIB)
elseif(APPLE)
  set(system_libraries m)
else()
  set(system_libraries m pthread dl)
endif()
list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE system_flags)
list(JOIN system_flags " " system_flags)
file(RELATIVE_PATH pc_to_prefix "/${CMAKE_INSTALL_LIBDIR}/pkgconfig" "/")

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/anyup")
configure_package_config_file(cmake/anyupConfig.cmake.in anyupConfig.cmake
  INSTALL_DESTINATION "${package_folder}" PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(anyupConfigVersion.cmake COMPATIBILITY SameMinorVersion)
configure_file(cmake/anyup.pc.in anyup.pc @ONLY)

install(FILES "${checkout}/crates/anyup_c/include/anyup.h" TYPE INCLUDE)
install(FILES "${ANYUP_BUILT}/${static_file}" "${ANYUP_BUILT}/${shared_file}" TYPE LIB)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/anyupConfig.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/anyupConfigVersion.cmake" DESTINATION "${package_folder}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/anyup.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
