#include "store/outside_copies.h"

namespace mos {

QStringList notedOutsideCopies(Database &db)
{
    return db.texts("SELECT path FROM imported_files");
}

void noteOutsideCopy(Database &db, const QString &path)
{
    if (!path.isEmpty())
        db.run("INSERT OR IGNORE INTO imported_files VALUES (?)", path);
}

void dropOutsideCopy(Database &db, const QString &path)
{
    db.run("DELETE FROM imported_files WHERE path = ?", path);
}

} // namespace mos
