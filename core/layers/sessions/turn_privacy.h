#pragma once

#include "layers/sessions/records/turns.h"

#include <mutex>

namespace mos {

// What must stay out of the turns that are going on: from a prompt until its turn is stored, for its trace and for the
// tools that the agent calls in between. Thread-safe.
class TurnPrivacy
{
public:
    // Masks the prompt as its turn will be. Returns whether it is off the record.
    bool begin(Database &db, const Scope &scope, const QString &session, MessageDraft &prompt);
    // The agent has been asked to forget something, which the turn itself is likely to repeat.
    void withhold(const SessionHeader &session, TextTest isIn);
    // Whether a tool may store this text.
    [[nodiscard]] bool allows(const SessionHeader &session, const QString &text) const;
    [[nodiscard]] std::vector<TextTest> hiddenIn(const SessionHeader &session) const;
    void end(const SessionHeader &session);

private:
    struct Withheld
    {
        bool isAll = false;
        std::vector<TextTest> hidden{};
        LostWords privateWords{};
    };
    using Key = std::tuple<QString, QString, QString>;

    static Key keyOf(const Scope &scope, const QString &session) { return {scope.profile, scope.user, session}; }
    [[nodiscard]] Withheld withheldIn(const SessionHeader &session) const;

    mutable std::mutex m_mutex;
    std::map<Key, Withheld> m_turns;
};

} // namespace mos
