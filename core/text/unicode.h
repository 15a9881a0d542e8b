#pragma once

#include <QString>

namespace mos {

// Without case, accents or width, so that "Łódź" meets "lodz". Marks that are letters in their script stay.
QString fold(QStringView text);

// Budgets count code points; QString::size() counts an emoji twice.
qsizetype codePointCount(QStringView text);

// At most `limit` UTF-16 units, never half a surrogate pair.
QStringView safeLeft(QStringView text, qsizetype limit);
QStringView safeRight(QStringView text, qsizetype limit);

// The text, or its start and end with the middle left out, in about `limit` characters.
QString abridged(const QString &text, qsizetype limit);

} // namespace mos
