#pragma once

#include <QStringList>

namespace mos {

// The format of Hermes's MEMORY.md and USER.md: entries with a line of § between them.

// Trimmed, without empty ones or repeats. Forgives the spacing that would make Hermes see the file as damaged.
QStringList splitEntries(const QString &text);
QString joinEntries(const QStringList &entries);
// `mine`, with what was added to and removed from `base` in `theirs`.
QStringList mergeEntries(const QStringList &base, QStringList mine, const QStringList &theirs);

} // namespace mos
