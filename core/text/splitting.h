#pragma once

#include <QStringView>

#include <vector>

namespace mos {

// Sentences and lines, trimmed. One that is longer than `limit` is cut at spaces.
std::vector<QStringView> splitSentences(QStringView text, qsizetype limit);

// Pieces small enough to inject, cut between sentences. Together they hold all of the text but the space between.
std::vector<QStringView> splitPassages(QStringView text);

} // namespace mos
