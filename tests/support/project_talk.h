#pragma once

#include "support/test_core.h"

namespace mos::test {

// A core whose sessions have a project, as an agent's working folder gives them.
class ProjectCore : public TestCore
{
public:
    using TestCore::TestCore;

    // The texts take turns as the user and the assistant. The session ends and is learned from. Returns its name.
    QString talk(const QString &project, const QStringList &texts, const Scope &scope = {});
    // What a new session's system prompt gets.
    QString opening(const QString &project = {}, const Scope &scope = {});
    // At the start of a session that has had no opening.
    QString askIn(const QString &project, const QString &prompt);
    // The one current or held fact with these words.
    Fact factWith(const QString &words);

private:
    SessionHeader nextSession(const QString &project, const Scope &scope);

    int m_sessions = 0;
};

// The lines of a block or opening that have these words, and no warning in their label.
QString unmarked(const QString &text, const QString &words);

} // namespace mos::test
