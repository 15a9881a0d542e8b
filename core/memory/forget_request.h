#pragma once

#include "base/scope.h"
#include "search/source.h"

namespace mos {

// Exactly one of `text`, `messageId` (for its whole turn), `session`, `factId` (with the words that it came
// from), `entry`, `pageId`, `person` and `recordId`.
struct ForgetRequest
{
    Scope scope;
    bool everywhere = false; // in every profile and for every person
    QString text{};
    qint64 messageId = 0;
    QString session{};
    qint64 factId = 0;
    QString entry{}; // its agent:id, its id, or the number that recall gives it
    qint64 pageId = 0;
    QString person{}; // a sender's id or a name; always everywhere
    bool dryRun = false;
    Source source = noSource;
    qint64 recordId = 0; // of a layer that lists its records
};

} // namespace mos
