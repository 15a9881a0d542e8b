#pragma once

#include "automation/learning/extraction_queue.h"
#include "layers/sessions/records/message.h"

#include <QJsonObject>

namespace mos {

// What one of a session's entries in the fabric should say.
struct SessionNote
{
    qint64 topicId = 0; // 0 for the one on the whole session
    QJsonObject fields;
    QString body;
    std::vector<Message> sources; // oldest first
};

// A model's decisions and resolutions, and one note: of the model's remarks, or else of quotes.
std::vector<SessionNote> sessionNotes(Database &db, const DueEntries &due);

} // namespace mos
