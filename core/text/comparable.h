#pragma once

#include <QString>

namespace mos {

// The form in which texts are compared: without case, accents or differences in spacing.
QString comparableText(const QString &text);

// Whether that part of the text neither begins nor ends inside a word.
bool standsAlone(QStringView text, qsizetype at, qsizetype length);
bool holdsAsWords(QStringView text, QStringView phrase);

// Only the words that are written as names, in comparable form: not "will" in "he will come" or "Will you come?".
QString comparableNames(const QString &text);

} // namespace mos
