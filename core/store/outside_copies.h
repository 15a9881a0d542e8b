#pragma once

#include "store/database.h"

namespace mos {

// Files and folders outside the home that hold some of the memory. Forgetting cannot change them, and lists them.
QStringList notedOutsideCopies(Database &db);
// Nothing for an empty path.
void noteOutsideCopy(Database &db, const QString &path);
void dropOutsideCopy(Database &db, const QString &path);

} // namespace mos
