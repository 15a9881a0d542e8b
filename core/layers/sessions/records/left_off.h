#pragma once

#include "layers/sessions/records/message.h"
#include "store/database.h"
#include "text/excerpts.h"

namespace mos {

// Some words of a message that show where work was left.
struct LeftOff
{
    [[nodiscard]] QString text() const { return message.text.sliced(range.begin, range.size()); }

    Message message;
    TextRange range;
    bool isOpen = false; // it says that something is unfinished
};

// What the last conversation was about and how it ended, then what the few before it left open. They are those of the
// projects with these ids, or with none of any.
std::vector<LeftOff> whereLeftOff(Database &db, const std::vector<qint64> &scopeIds,
                                  const std::vector<qint64> &projectIds, const std::vector<qint64> &exceptSessionIds);

} // namespace mos
