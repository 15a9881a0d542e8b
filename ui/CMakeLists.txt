file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(mos_ui STATIC ${sources})
target_link_libraries(mos_ui PUBLIC mos_models mos_agents_hermes mos_agents_coding mos_agents_exports Qt6::Widgets)
target_link_libraries(mos_ui PRIVATE PkgConfig::Md4c)
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
qt_add_resources(mos_ui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}/docs FILES ${manual})
target_precompile_headers(mos_ui PRIVATE
    <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QLabel> <QLineEdit> <QListView> <QPainter> <QPushButton>
    <QStyledItemDelegate> <QTextBrowser> <QToolButton> ${PROJECT_SOURCE_DIR}/models/backend.h)

find_package(KF6SyntaxHighlighting QUIET)
if(KF6SyntaxHighlighting_FOUND)
    target_link_libraries(mos_ui PRIVATE KF6::SyntaxHighlighting)
else()
    # Debian 12 has it for Qt 6 only inside Qt Creator, from where packaging/setup.sh unpacks it.
    set(unpacked ${PROJECT_BINARY_DIR}/syntax-highlighting)
    if(NOT EXISTS ${unpacked})
        set(unpacked ${PROJECT_SOURCE_DIR}/build/syntax-highlighting) # for the presets with a folder of their own
    endif()
    if(NOT EXISTS ${unpacked}/lib/libKSyntaxHighlighting.so.9)
        message(FATAL_ERROR "KSyntaxHighlighting for Qt 6 was not found. On Debian 12, build with packaging/run.")
    endif()
    target_include_directories(mos_ui SYSTEM PRIVATE ${unpacked}/include)
    target_link_libraries(mos_ui PRIVATE ${unpacked}/lib/libKSyntaxHighlighting.so.9)
    set_property(GLOBAL APPEND PROPERTY MEMORY_OS_BUNDLED ${unpacked})
    set_source_files_properties(common/syntax.cpp PROPERTIES
        COMPILE_DEFINITIONS MEMORY_OS_BUNDLED_SYNTAX SKIP_PRECOMPILE_HEADERS ON)
    # As far from bin/ as when installed.
    file(COPY ${unpacked}/syntax DESTINATION ${PROJECT_BINARY_DIR}/share/memory-os)
endif()
mos_unite(mos_ui)
