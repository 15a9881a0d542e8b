# One static library for each folder, named as mos_layers_facts is. It may include only the folders that it USES, and
# what those use; check_includes.cmake fails the build otherwise.
function(add_core_library folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS")
    string(REPLACE "/" "_" target mos_${folder})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h ${folder}/services/*)
    add_library(${target} STATIC ${sources} ${target}.checked)
    target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${target} PUBLIC ${arg_LINKS})
    set(allowed ${folder} ${folder}/services)
    foreach(used IN LISTS arg_USES)
        string(REPLACE "/" "_" used mos_${used})
        target_link_libraries(${target} PUBLIC ${used})
        get_target_property(theirs ${used} ALLOWED_FOLDERS)
        list(APPEND allowed ${theirs})
    endforeach()
    list(REMOVE_DUPLICATES allowed)
    set_target_properties(${target} PROPERTIES ALLOWED_FOLDERS "${allowed}" AUTOMOC OFF)
    add_custom_command(OUTPUT ${target}.checked DEPENDS ${sources} check_includes.cmake VERBATIM
        COMMAND ${CMAKE_COMMAND} "-DSOURCES=${sources}" "-DALLOWED=${allowed}"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/check_includes.cmake
        COMMAND ${CMAKE_COMMAND} -E touch ${target}.checked)
    if(NOT folder STREQUAL platform)
        target_precompile_headers(${target} REUSE_FROM mos_platform)
    endif()
    mos_unite(${target})
endfunction()

add_core_library(platform LINKS Qt6::Core ${CMAKE_DL_LIBS})
add_core_library(compute USES platform)
add_core_library(base USES platform LINKS mos_resources PkgConfig::Icu PkgConfig::XxHash)
add_core_library(text USES base compute LINKS PkgConfig::Md4c PkgConfig::YamlCpp ${STEMMER_LIBRARY})
add_core_library(runtime USES base LINKS Qt6::Concurrent)
add_core_library(store USES text runtime LINKS Qt6::Sql SQLite::SQLite3)
add_core_library(net USES text runtime LINKS Qt6::Network)
add_core_library(providers USES store net)
add_core_library(search USES providers)
add_core_library(memory USES search)
add_core_library(layers/sessions/records USES memory)
add_core_library(layers/facts/records USES memory)
add_core_library(layers/fabric/records USES memory)
add_core_library(layers/wiki/records USES memory)
add_core_library(layers/workspace/records USES text)
add_core_library(recall USES layers/sessions/records layers/facts/records layers/fabric/records layers/wiki/records)
add_core_library(automation/learning USES layers/workspace/records recall)
add_core_library(automation/curation USES automation/learning)
add_core_library(agents USES memory layers/workspace/records)
add_core_library(layers/sessions USES automation/learning)
add_core_library(layers/facts USES automation/learning)
add_core_library(layers/fabric USES agents layers/facts)
add_core_library(layers/wiki USES automation/curation)
add_core_library(layers/workspace USES automation/learning agents)
add_core_library(automation/backup USES memory)
add_core_library(automation/upkeep USES automation/curation layers/fabric automation/backup)
add_core_library(automation/transfer USES automation/backup recall)
add_core_library(api USES layers/sessions layers/wiki layers/workspace automation/upkeep automation/transfer)
add_core_library(agents/hermes USES agents layers/sessions)
add_core_library(agents/streams USES base LINKS PkgConfig::Archive)
add_core_library(agents/coding USES agents agents/streams layers/sessions LINKS PkgConfig::Toml)
add_core_library(agents/exports USES agents agents/streams layers/sessions)

set_target_properties(mos_memory PROPERTIES AUTOMOC ON)
target_precompile_headers(mos_platform PRIVATE
    <QDateTime> <QDir> <QHash> <QJsonArray> <QJsonDocument> <QJsonObject> <QObject> <QRegularExpression> <QSet> <QTimer>
    <algorithm> <condition_variable> <deque> <functional> <map> <ranges> <set> <unordered_map>)

# Loaded at its first use. Its name has the version, so that a program never meets another release's.
add_library(mos_compute_module MODULE compute/module/kernels.cpp)
target_include_directories(mos_compute_module PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(mos_compute_module PRIVATE PkgConfig::Highway)
set_target_properties(mos_compute_module PROPERTIES OUTPUT_NAME memory-os-compute-${PROJECT_VERSION}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${private_libraries} INSTALL_RPATH $ORIGIN
    CXX_VISIBILITY_PRESET hidden AUTOMOC OFF)
target_compile_definitions(mos_compute PRIVATE MEMORY_OS_COMPUTE_MODULE="$<TARGET_FILE_NAME:mos_compute_module>")
set_target_properties(mos_compute PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
add_dependencies(mos_compute mos_compute_module)

# The system's, or the one that packaging/onnxruntime.sh fetched. Looked for each time, since it may come later.
set(fetched ${PROJECT_BINARY_DIR}/onnxruntime ${PROJECT_SOURCE_DIR}/build/onnxruntime)
find_path(onnx_headers onnxruntime_cxx_api.h HINTS ${fetched} PATH_SUFFIXES include onnxruntime NO_CACHE)
find_library(onnx_library onnxruntime HINTS ${fetched} PATH_SUFFIXES lib NO_CACHE)
if(onnx_headers AND onnx_library)
    target_include_directories(mos_providers SYSTEM PRIVATE ${onnx_headers})
    target_link_libraries(mos_compute_module PRIVATE -Wl,--no-as-needed ${onnx_library}) # for providers/ to call
    get_filename_component(onnx_folder ${onnx_headers}/.. ABSOLUTE)
    if(onnx_folder IN_LIST fetched)
        set_property(GLOBAL APPEND PROPERTY MEMORY_OS_BUNDLED ${onnx_folder})
    endif()
    set_source_files_properties(providers/onnx_model.cpp PROPERTIES
        COMPILE_DEFINITIONS MEMORY_OS_HAS_ONNX_RUNTIME SKIP_PRECOMPILE_HEADERS ON)
else()
    message(WARNING "ONNX Runtime was not found, so this build cannot run the built-in embedding model.")
endif()

# dtl 1.20 has a stray const in a member that we never use. Clang 19 and GCC 15 refuse it unless they wait for a use.
set_source_files_properties(text/patch.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
    "$<IF:$<CXX_COMPILER_ID:GNU>,-Wno-template-body,-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20>")

# RapidJSON 1.1 adds to a null pointer to see whether its empty stack has room. That is harmless, but UBSan would stop.
set_source_files_properties(agents/coding/json_settings.cpp agents/hermes/export_line.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
