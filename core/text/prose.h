#pragma once

#include "text/excerpts.h"

namespace mos {

// The sentences that somebody wrote to be read: no code, log line, table, heading or `>` quotation. A list's item
// comes without its bullet.
std::vector<TextRange> proseSentences(const QString &text);

} // namespace mos
