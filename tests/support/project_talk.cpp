#include "support/project_talk.h"

#include "api/services/hook_service.h"
#include "layers/fabric/fabric_service.h"
#include "layers/workspace/workspace_service.h"

#include <QRegularExpression>

namespace mos::test {

SessionHeader ProjectCore::nextSession(const QString &project, const Scope &scope)
{
    return {.scope = scope,
            .name = "talk-" + QString::number(++m_sessions),
            .platform = "cli",
            .agent = "default",
            .project = project};
}

QString ProjectCore::talk(const QString &project, const QStringList &texts, const Scope &scope)
{
    const SessionHeader session = nextSession(project, scope);
    advance(3600);
    for (qsizetype next = 0; next < texts.size(); next += 2) {
        advance(20);
        must((*this)->hooks().storeTurn({session, texts[next], texts.value(next + 1, "Noted.")}));
    }
    must((*this)->hooks().endSession({session}));
    settle();
    return session.name;
}

QString ProjectCore::opening(const QString &project, const Scope &scope)
{
    const SessionHeader session = nextSession(project, scope);
    const QString standing = must((*this)->workspace().standingText(session, true));
    return standing + '\n' + must((*this)->fabric().opening(session));
}

QString ProjectCore::askIn(const QString &project, const QString &prompt)
{
    return must((*this)->hooks().recall(
                    {.scope = {}, .session = nextSession(project, {}).name, .prompt = prompt, .project = project}))
        .context;
}

Fact ProjectCore::factWith(const QString &words)
{
    std::vector<Fact> found =
        must((*this)->factBrowser().facts(must((*this)->factBrowser().ids({.state = {}, .words = words}))));
    std::erase_if(found, [](const Fact &fact) { return !fact.isLive(); });
    return found.size() == 1 ? found.front() : Fact{.content = QString("%1 facts have it").arg(found.size())};
}

QString unmarked(const QString &text, const QString &words)
{
    QStringList items = text.split(QRegularExpression("\n(?! )")).filter(words, Qt::CaseInsensitive);
    items.removeIf([](const QString &item) {
        return item.section(u'“', 0, 0).contains(QRegularExpression(R"(\(earlier\)|, in |, quoting)"));
    });
    return items.join('\n');
}

} // namespace mos::test
