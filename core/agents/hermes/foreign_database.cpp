#include "agents/hermes/foreign_database.h"

#include <QFileInfo>
#include <QUrl>

namespace mos {

std::unique_ptr<Database> openForeignDatabase(const QString &path)
{
    // A reader of a WAL database makes its -shm file, which it cannot on read-only media. Nobody writes there either.
    const bool frozen = !QFileInfo(QFileInfo(path).path()).isWritable() && !QFileInfo::exists(path + "-wal");
    const QString address = frozen ? QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded) + "?immutable=1" : path;
    // SQLite tells the kind itself: opening and closing the file any other way would drop this process's locks on it.
    auto db = std::make_unique<Database>(address, Database::Access::ReadOnly);
    return db->isDatabase() ? std::move(db) : nullptr;
}

QStringList columnsOf(Database &db, const std::string &table)
{
    return db.texts("SELECT name FROM pragma_table_info(?)", table);
}

} // namespace mos
