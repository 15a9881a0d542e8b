#pragma once

#include "store/database.h"

namespace mos {

// Whether much of what users have lately written is in a language other than English. Code and logs do not count.
bool muchIsNotEnglish(Database &db);

} // namespace mos
