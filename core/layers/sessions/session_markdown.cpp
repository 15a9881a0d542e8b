#include "layers/sessions/session_markdown.h"

#include "base/clock.h"
#include "base/text_file.h"
#include "text/block_format.h"
#include "text/markdown_fences.h"

#include <QDateTime>
#include <QRegularExpression>

namespace mos {
namespace {

// Markdown stays as it is, unless it would pass for a speaker's heading, be HTML, or load a picture.
QString bodyOf(const QString &text)
{
    static const QRegularExpression active(
        R"(^[\s>*+.)\d-]*+#{1,2}(?:\s|$)|^[\s>]*+(?:=+|-+)\s*$|<[a-zA-Z/!?]|!\[|^\*\*Tool call|^\*\*Output of)");
    FenceTracker fence;
    for (const QString &line : withLf(text).split('\n')) {
        const bool wasInCode = fence.isOpen() && fence.openingLine().startsWith(fence.closingLine());
        fence.read(line);
        if (!wasInCode && line.contains(active))
            return fenced(text);
    }
    return withFenceClosed(text);
}

QString sectionOf(const Message &message)
{
    const QString author = escapedForMarkdown(message.author);
    if (message.role == Role::ToolCall)
        return "**" + QObject::tr("Tool call") + "**\n\n" + fenced(message.text);
    if (message.role == Role::Tool)
        return "**" + QObject::tr("Output of %1").arg(author.isEmpty() ? QObject::tr("a tool") : author) + "**\n\n" +
               fenced(message.text);
    const QString who = message.role == Role::Assistant
                            ? QObject::tr("Assistant")
                            : (author.isEmpty() ? QObject::tr("User") : block::personLabel(author));
    return "## " + who + " · " + localMinute(message.time) + "\n\n" + bodyOf(message.text);
}

} // namespace

QString sessionAsMarkdown(const Session &session, const std::vector<Message> &messages)
{
    const SessionHeader &header = session.header;
    QStringList facts = {QObject::tr("- Session: %1").arg(escapedForMarkdown(header.name)),
                         QObject::tr("- Started: %1").arg(localMinute(session.startedAt)),
                         QObject::tr("- Profile: %1").arg(escapedForMarkdown(header.scope.profile))};
    if (!header.platform.isEmpty())
        facts << QObject::tr("- Platform: %1").arg(escapedForMarkdown(header.platform));
    if (!header.scope.isOwner())
        facts << QObject::tr("- With: %1").arg(escapedForMarkdown(header.scope.user));

    QStringList sections = {"# " + escapedForMarkdown(header.title.isEmpty() ? header.name : header.title),
                            facts.join('\n')};
    for (const Message &message : messages)
        sections << sectionOf(message);
    return sections.join("\n\n") + '\n';
}

} // namespace mos
