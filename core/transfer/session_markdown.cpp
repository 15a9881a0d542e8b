#include "transfer/session_markdown.h"

#include "base/clock.h"
#include "text/markdown_fences.h"

#include <QDateTime>

namespace mos {
namespace {

QString sectionOf(const Message &message)
{
    const QString author = message.author.simplified();
    if (message.role == Role::ToolCall)
        return "**" + QObject::tr("Tool call") + "**\n\n" + fenced(message.text);
    if (message.role == Role::Tool)
        return "**" + QObject::tr("Output of %1").arg(author.isEmpty() ? QObject::tr("a tool") : author) + "**\n\n" +
               fenced(message.text);
    const QString who =
        message.role == Role::Assistant ? QObject::tr("Assistant") : (author.isEmpty() ? QObject::tr("User") : author);
    return "## " + who + " · " + localMinute(message.time) + "\n\n" + withFenceClosed(message.text);
}

} // namespace

QString sessionAsMarkdown(const Session &session, const std::vector<Message> &messages)
{
    const SessionHeader &header = session.header;
    QStringList facts = {QObject::tr("- Session: %1").arg(header.name),
                         QObject::tr("- Started: %1").arg(localMinute(session.startedAt)),
                         QObject::tr("- Profile: %1").arg(header.scope.profile)};
    if (!header.platform.isEmpty())
        facts << QObject::tr("- Platform: %1").arg(header.platform);
    if (!header.scope.isOwner())
        facts << QObject::tr("- With: %1").arg(header.scope.user);

    QStringList sections = {"# " + (header.title.isEmpty() ? header.name : header.title).simplified(),
                            facts.join('\n')};
    for (const Message &message : messages)
        sections << sectionOf(message);
    return sections.join("\n\n") + '\n';
}

} // namespace mos
