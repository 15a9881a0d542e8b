#pragma once

#include "automation/learning/proposals.h"
#include "automation/learning/statements.h"
#include "memory/projects.h"

namespace mos {

// What one message of the user teaches.
struct Teaching
{
    Message message;
    bool isLive = false;
    bool isReread = false;
    QString project{};           // that the conversation is about here
    bool turnsToProject = false; // by this message's words, or by the pause before it
    std::vector<Borrowed> borrowed{};
    std::vector<Statement> statements{};
    std::optional<Agreement> agreement{};
    std::optional<Message> reply{};    // that proposed it
    std::optional<Message> disowned{}; // the message before, which turns out not to be the user's own claim
    Voice disownedAs = Voice::Pasted;

    [[nodiscard]] bool isEmpty() const
    {
        return !turnsToProject && borrowed.empty() && statements.empty() && !agreement && !disowned;
    }
};

// Reads a session's messages in order, since each sets the scene for the next. It only reads the database.
class SessionReading
{
public:
    // From the message after this one.
    SessionReading(Database &db, const Session &session, qint64 afterMessageId);

    Teaching read(Database &db, const Message &message);

private:
    void followProject(Teaching &teaching, const WhoseWords &words, double pause);

    Projects m_projects;
    QString m_folder;
    QString m_project;
    std::optional<Message> m_last; // of the user
    WhoseWords m_lastWords;
};

} // namespace mos
