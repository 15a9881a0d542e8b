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
};

OffRecord offRecordIn(const QString &message);

// Takes what stands between <private> tags out of the message, and returns it.
QString takePrivate(QString &message);

} // namespace mos
