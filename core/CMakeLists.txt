file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(mos_core STATIC ${sources})
target_include_directories(mos_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(mos_core
    PUBLIC Qt6::Core mos_resources
    PRIVATE SQLite::SQLite3 PkgConfig::YamlCpp PkgConfig::XxHash ${STEMMER_LIBRARY})
target_precompile_headers(mos_core PRIVATE
    <QDateTime> <QDir> <QHash> <QJsonArray> <QJsonDocument> <QJsonObject> <QObject> <QRegularExpression> <QSet>
    <algorithm> <condition_variable> <deque> <functional> <map> <set> <thread> <unordered_map>)
