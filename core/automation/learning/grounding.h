#pragma once

#include "automation/learning/notes.h"
#include "layers/facts/records/intake.h"
#include "layers/sessions/records/message.h"

#include <map>
#include <set>

namespace mos {

// Some turns of one session, as a model is shown them.
struct Transcript
{
    Session session;
    std::vector<Message> messages;
    std::vector<Fact> knownFacts{};
    bool isLive = false;
    std::vector<Note> knownNotes{};
    std::set<qint64> borrowedIds{};    // messages that the turns around them show not to be the user's own
    std::map<qint64, qint64> hashes{}; // of the messages as they were stored, before they were abridged

    [[nodiscard]] QString text() const;
    [[nodiscard]] std::vector<qint64> messageIds() const;
};

// A model's item is believed only as far as the transcript bears it out. With no support it is nothing.
std::optional<FactDraft> groundFact(const QJsonObject &item, const Transcript &transcript);
std::optional<Note> groundNote(const QJsonObject &item, const Transcript &transcript);

// Of the assistant's words.
bool guessesAboutUser(const QString &text);

// A fact from a message, with its source and its speaker.
FactDraft draftFrom(const Session &session, const Message &message, const QString &quote, Origin origin);

} // namespace mos
