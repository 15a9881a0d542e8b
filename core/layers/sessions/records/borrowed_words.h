#pragma once

#include "base/names.h"
#include "layers/sessions/records/message.h"
#include "store/database.h"
#include "text/excerpts.h"

namespace mos {

// Who speaks where it is not the user. What is supposed ends with its message, and what is pretended goes on.
// What is attached may be a file's end or its caption.
enum class Voice { Pasted, Supposed, Pretended, Bot, Attached };

inline const Names<Voice> voiceNames = {"pasted", "supposed", "pretended", "bot", "attached"};

// A part of a user's message in which "I" is not the user.
struct Borrowed
{
    TextRange range;
    Voice voice = Voice::Pasted;

    bool operator==(const Borrowed &) const = default;
};

std::vector<Borrowed> borrowedIn(Database &db, qint64 messageId);
void setBorrowed(Database &db, qint64 messageId, const std::vector<Borrowed> &parts);

// Of the first part that the range touches.
std::optional<Voice> voiceAt(const std::vector<Borrowed> &parts, TextRange range);
// The same for some words of a stored message.
std::optional<Voice> voiceOf(Database &db, qint64 messageId, QStringView words);

// The prose of any message, without what is borrowed.
std::vector<TextRange> ownSentences(Database &db, const Message &message);

} // namespace mos
