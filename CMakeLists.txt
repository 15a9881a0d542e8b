cmake_minimum_required(VERSION 3.25)
project(MemoryOS VERSION 0.2.0 LANGUAGES CXX)

option(MEMORY_OS_WERROR "Treat compiler warnings as errors" OFF)
option(MEMORY_OS_UNITY "Compile the files of each folder together" ON)
option(MEMORY_OS_TESTS "Build the tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_AUTOMOC ON)

# The build folder is laid out as an installation is. A search path that is rewritten when installing would be padded
# with empty entries, and so have a hook load libraries from the agent's working folder.
set(private_libraries lib/memory-os)
set(CMAKE_INSTALL_RPATH $ORIGIN/../${private_libraries})
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The sloppiness lets ccache work with precompiled headers; the base folder lets checkouts share its cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Network Sql Widgets LinguistTools)
find_package(SQLite3 3.38 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(YamlCpp REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(Icu REQUIRED IMPORTED_TARGET icu-uc icu-i18n)
pkg_check_modules(Md4c REQUIRED IMPORTED_TARGET md4c)
pkg_check_modules(XxHash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(Archive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(Toml REQUIRED IMPORTED_TARGET tomlplusplus)
find_path(DTL_HEADERS dtl/dtl.hpp REQUIRED)
find_path(RAPIDJSON_HEADERS rapidjson/reader.h REQUIRED)
find_library(STEMMER_LIBRARY stemmer REQUIRED)

add_compile_options(-Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Woverloaded-virtual $<$<BOOL:${MEMORY_OS_WERROR}>:-Werror>)
add_compile_definitions(MEMORY_OS_VERSION="${PROJECT_VERSION}" QT_NO_FOREACH)

# Compiles the files of each folder together, since most of a file's time goes into the same templates.
function(mos_unite target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${MEMORY_OS_UNITY} UNITY_BUILD_MODE GROUP)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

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
