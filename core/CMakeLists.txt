file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(mos_core STATIC ${sources})
target_include_directories(mos_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(mos_core
    PUBLIC Qt6::Core Qt6::Concurrent Qt6::Network mos_resources
    PRIVATE SQLite::SQLite3 PkgConfig::YamlCpp PkgConfig::XxHash Qt6::Sql PkgConfig::Highway PkgConfig::Md4c
        PkgConfig::Icu ${STEMMER_LIBRARY})
target_precompile_headers(mos_core PRIVATE
    <QDateTime> <QDir> <QHash> <QJsonArray> <QJsonDocument> <QJsonObject> <QObject> <QRegularExpression> <QSet>
    <algorithm> <condition_variable> <deque> <functional> <map> <set> <thread> <unordered_map>)

# The system's, or the one that packaging/onnxruntime.sh fetched. Looked for each time, since it may come later.
set(fetched ${PROJECT_BINARY_DIR}/onnxruntime ${PROJECT_SOURCE_DIR}/build/onnxruntime)
find_path(onnx_headers onnxruntime_cxx_api.h HINTS ${fetched} PATH_SUFFIXES include onnxruntime NO_CACHE)
find_library(onnx_library onnxruntime HINTS ${fetched} PATH_SUFFIXES lib NO_CACHE)
if(onnx_headers AND onnx_library)
    target_include_directories(mos_core SYSTEM PRIVATE ${onnx_headers})
    target_link_libraries(mos_core PRIVATE ${onnx_library})
    get_filename_component(onnx_folder ${onnx_headers}/.. ABSOLUTE)
    if(onnx_folder IN_LIST fetched)
        set_property(GLOBAL APPEND PROPERTY MEMORY_OS_BUNDLED ${onnx_folder})
    endif()
    set_source_files_properties(providers/onnx_model.cpp PROPERTIES
        COMPILE_DEFINITIONS MEMORY_OS_HAS_ONNX_RUNTIME SKIP_PRECOMPILE_HEADERS ON)
else()
    message(WARNING "ONNX Runtime was not found, so this build cannot run the built-in embedding model.")
endif()

# Highway compiles this file several times over, which a precompiled header would get in the way of.
set_source_files_properties(vectors/kernels.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
mos_unite(mos_core)
# dtl 1.20 has a stray const in a member that we never use. Clang 19 and GCC 15 refuse it unless they wait for a use.
set_source_files_properties(text/patch.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
    "$<IF:$<CXX_COMPILER_ID:GNU>,-Wno-template-body,-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20>")
