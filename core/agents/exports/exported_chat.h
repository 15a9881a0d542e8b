#pragma once

#include "layers/sessions/records/history_source.h"

namespace mos {

// One conversation of ChatGPT's or Claude's data export.
struct ExportedChat
{
    // Tells whose it is by its fields. Fails with the end of a sentence.
    static Result<ExportedChat> fromJson(const QJsonObject &conversation);

    SessionHeader header;             // without a scope
    std::vector<RawMessage> messages; // those that an edit or a retry replaced are marked as undone
};

} // namespace mos
