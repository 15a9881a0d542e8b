#pragma once

#include "layers/sessions/records/turns.h"

#include <QDeadlineTimer>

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
    // The agent calls its tools over MCP, under a session's name of their own.
    void expectMcpCalls(const Scope &scope, const QString &session);
    // The sessions that a tool's call may be part of. For one over MCP, these are all that expect such calls.
    [[nodiscard]] std::vector<SessionHeader> sessionsOf(const SessionHeader &caller) const;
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
    std::map<Key, QDeadlineTimer> m_expectingMcp; // with a deadline, since an agent may die in a turn
};

} // namespace mos
