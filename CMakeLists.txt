cmake_minimum_required(VERSION 3.25)
project(MemoryOS VERSION 0.1.0 LANGUAGES CXX)

option(MEMORY_OS_WERROR "Treat compiler warnings as errors" OFF)
option(MEMORY_OS_TESTS "Build the tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_AUTOMOC ON)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The sloppiness lets ccache work with precompiled headers; the base folder lets checkouts share its cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Widgets LinguistTools)
find_package(SQLite3 3.38 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(YamlCpp REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(Icu REQUIRED IMPORTED_TARGET icu-uc icu-i18n)
pkg_check_modules(Md4c REQUIRED IMPORTED_TARGET md4c)
pkg_check_modules(XxHash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(Curl REQUIRED IMPORTED_TARGET libcurl>=7.87)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)
find_path(DTL_HEADERS dtl/dtl.hpp REQUIRED)
# Clang 19 and GCC 15 refuse a stray const in dtl 1.20, so a mended copy is used.
file(READ ${DTL_HEADERS}/dtl/Diff.hpp dtl_diff)
string(REPLACE "enableTrivial () const" "enableTrivial ()" dtl_diff "${dtl_diff}")
file(COPY ${DTL_HEADERS}/dtl DESTINATION ${CMAKE_BINARY_DIR}/mended PATTERN Diff.hpp EXCLUDE)
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/mended/dtl/Diff.hpp CONTENT "@dtl_diff@" @ONLY)
find_library(STEMMER_LIBRARY stemmer REQUIRED)

add_compile_options(-Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Woverloaded-virtual $<$<BOOL:${MEMORY_OS_WERROR}>:-Werror>)
add_compile_definitions(MEMORY_OS_VERSION="${PROJECT_VERSION}" QT_NO_FOREACH)

add_subdirectory(resources)
add_subdirectory(core)
add_subdirectory(models)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)

if(MEMORY_OS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
