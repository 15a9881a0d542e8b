find_package(Qt6 REQUIRED COMPONENTS Test)

# One executable, since linking is slow. Each *_test.cpp is a suite of its own name, and a test to ctest.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS *_test.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_executable(memory-os-tests ${suites} ${support})
target_include_directories(memory-os-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(memory-os-tests PRIVATE mos_ui Qt6::Test)
target_compile_definitions(memory-os-tests PRIVATE
    TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data" TEST_CACHE="${PROJECT_BINARY_DIR}/test-cache")
target_compile_options(memory-os-tests PRIVATE -O0)
target_precompile_headers(memory-os-tests PRIVATE
    <QAbstractButton> <QApplication> <QJsonDocument> <QLabel> <QLineEdit> <QListView> <QTest> support/test_core.h)
add_dependencies(memory-os-tests memoryctl)

foreach(path IN LISTS suites)
    cmake_path(GET path STEM suite)
    add_test(NAME ${suite} COMMAND memory-os-tests ${suite})
    set_tests_properties(${suite} PROPERTIES TIMEOUT 300 ENVIRONMENT "QT_QPA_PLATFORM=offscreen;TZ=UTC")
endforeach()

# A program of its own, with one more layer, and with the core but no agent.
add_executable(added-layer-test layer/added_layer.cpp)
target_link_libraries(added-layer-test PRIVATE mos_api Qt6::Test)
target_compile_options(added-layer-test PRIVATE -O0)
add_test(NAME added_layer_test COMMAND added-layer-test)

add_executable(window-bench bench/window_bench.cpp)
target_link_libraries(window-bench PRIVATE mos_ui Qt6::Test)
target_compile_options(window-bench PRIVATE -O0)

add_executable(vector-tool bench/vector_tool.cpp)
target_link_libraries(vector-tool PRIVATE mos_search)

add_executable(fit-tool bench/fit_tool.cpp)
target_link_libraries(fit-tool PRIVATE mos_api mos_agents_hermes)
target_compile_options(fit-tool PRIVATE -O0)

add_library(failing-disk MODULE e2e/failing_disk.cpp)
set_target_properties(failing-disk PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} AUTOMOC OFF)
target_compile_options(failing-disk PRIVATE -U_FORTIFY_SOURCE) # which would define open() itself

# Only Clang can link it. It is always declared, so that it is linted.
add_executable(parser-fuzzer EXCLUDE_FROM_ALL bench/fuzz_main.cpp support/parsers.cpp)
target_include_directories(parser-fuzzer PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(parser-fuzzer PRIVATE mos_api mos_agents_hermes -fsanitize=fuzzer)

# Only for ThreadSanitizer, and always declared likewise. The symbols are those of Qt 6.4.
add_library(qt-hand-offs OBJECT EXCLUDE_FROM_ALL bench/qt_hand_offs.cpp)
target_link_libraries(qt-hand-offs PRIVATE Qt6::Core)
target_compile_options(qt-hand-offs PRIVATE -fno-sanitize=thread)
if(CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize=thread")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS bench/qt_hand_offs.cpp)
    file(READ bench/qt_hand_offs.cpp source)
    string(REGEX MATCHALL "_ZN[0-9A-Za-z]+" wrapped "${source}")
    list(TRANSFORM wrapped PREPEND "LINKER:--wrap=")
    target_link_options(qt-hand-offs INTERFACE ${wrapped})
    target_link_libraries(memory-os-tests PRIVATE qt-hand-offs)
    target_link_libraries(added-layer-test PRIVATE qt-hand-offs)
endif()
