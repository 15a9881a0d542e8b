#pragma once

#include <QString>

namespace mos {

// What a user's message asks not to be remembered.
enum class OffRecord {
    Nothing,
    ThisTurn,
    // The message says nothing else.
    LastTurn,
    NextTurn,
    LastOrNextTurn, // the next only if the session has none before
    Stretch,        // all that follows, until the next
    EndOfStretch,
};

OffRecord offRecordIn(const QString &message);

// Takes out of the message, and returns, what stands between <private> tags or beside a request for a stretch.
QString takePrivate(QString &message);

} // namespace mos
