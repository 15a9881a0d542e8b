#pragma once

#include <QStringList>

#include <vector>

namespace mos {

// Sentences and lines, trimmed. One that is longer than `limit` is cut at spaces.
std::vector<QStringView> splitSentences(QStringView text, qsizetype limit);

bool endsInQuestion(QStringView text);

// Pieces small enough to inject, cut between sentences or rows. Together they hold all of the text but the space
// between, and each piece of a table starts with its header, and of fenced code with the fence.
QStringList splitPassages(QStringView text);

} // namespace mos
