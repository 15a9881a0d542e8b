#pragma once

#include "store/database.h"

namespace mos {

// Another program's SQLite file, read-only. Null if it is not one. Like any statement, it throws SqlFailure.
std::unique_ptr<Database> openForeignDatabase(const QString &path);
// Empty if there is no such table.
QStringList columnsOf(Database &db, const std::string &table);

} // namespace mos
