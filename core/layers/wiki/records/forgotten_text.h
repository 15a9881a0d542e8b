#pragma once

#include "store/tombstones.h"

namespace mos {

// What the wiki's owner has forgotten. A file's time says nothing of when a line was written, so a forgotten text stays
// out of every page for good. Make one for each transaction.
class ForgottenText
{
public:
    explicit ForgottenText(Database &db);

    [[nodiscard]] bool isIn(const QString &text) const;
    [[nodiscard]] bool isPage(qint64 hash);
    // Without the lines that hold a forgotten text, and those that the page had when all of it was forgotten.
    [[nodiscard]] QString leftOf(const QString &file, const QString &text);

private:
    Tombstones m_tombstones;
    qint64 m_scopeId;
};

// By which a whole page is forgotten, for as long as it reads the same.
QStringList tombstoneOfPage(qint64 hash);
// So that an edit does not bring back what it said then.
void addTombstonesOfLines(Tombstones &tombstones, const QString &file, const QString &text, double now);
bool wasForgottenWhole(Tombstones &tombstones, const QString &file);

} // namespace mos
