file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(mos_ui STATIC ${sources})
target_link_libraries(mos_ui PUBLIC mos_models Qt6::Widgets)
target_precompile_headers(mos_ui PRIVATE
    <QApplication> <QBoxLayout> <QLabel> <QListView> <QPainter> <QPushButton> <QStyledItemDelegate> <QTimer>
    ${PROJECT_SOURCE_DIR}/models/backend.h)
