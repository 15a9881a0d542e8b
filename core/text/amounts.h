#pragma once

#include "text/tokenized_text.h"

#include <map>
#include <set>

namespace mos {

// The figures of a text by what they measure: "$money", "$date" and a few more, or else the word after them, as in
// "14 tries". One may take the place of another only within such a unit.
using Amounts = std::map<std::string, std::set<std::string>>;

Amounts amountsIn(const TokenizedText &reading);

// Whether in some unit each has a figure that the other lacks.
bool differ(const Amounts &first, const Amounts &second);

} // namespace mos
