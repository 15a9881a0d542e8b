#pragma once

#include "layers/sessions/records/message.h"
#include <QDeadlineTimer>

namespace mos {

struct RecallRequest
{
    Scope scope;
    QString session{}; // empty for a preview, which leaves no trace and counts as no use
    QString prompt{};
    QString platform{};
    std::optional<int> budget{};
    QDeadlineTimer deadline{QDeadlineTimer::Forever};
    QString project{};
    QString client{};
    bool callsToolsOverMcp = false; // which come with no session
    bool isOffRecord = false;       // whatever its words say
    bool keepsContext = true;       // false if we cannot know what the model still has, so that nothing is held back
    bool leavesTrace = true;        // false while capture is paused, since a trace holds the prompt
    // It is an earlier prompt, which came after this message. What the session was given counts for nothing.
    std::optional<qint64> retriesAfter{};
    std::optional<MessageDraft> said{}; // the prompt as it would be stored, if the caller has worked that out
};

} // namespace mos
