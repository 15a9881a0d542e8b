#include "recall/conversation.h"

#include "layers/sessions/records/session_reader.h"
#include "memory/mentions.h"
#include "text/splitting.h"
#include "text/unicode.h"

namespace mos {
namespace {

constexpr int maxMessagesRead = 8;
constexpr qsizetype maxCharactersRead = 600; // of each
constexpr qsizetype maxEarlierSentenceLength = 200;
constexpr int wantedTopicalWords = 8;
constexpr double maxPauseSeconds = 12 * 3600; // after which a chat that never ends has a new subject

} // namespace

QString conversationSoFar(Database &db, const RecallContext &context)
{
    std::vector<qint64> sessionIds = context.sessionIds;
    for (const ConversationSpan &span : context.turns) { // a branch goes on from its parent
        if (const auto id = conversationIdIn(sessionSource, span.conversation);
            id && std::ranges::count(sessionIds, *id) == 0)
            sessionIds.push_back(*id);
    }
    std::vector<Message> messages;
    for (size_t next = 0; next < sessionIds.size() && messages.empty(); ++next)
        messages = lastSpokenMessages(db, sessionIds[next], context.lastMessageId, maxMessagesRead);
    std::erase_if(messages,
                  [&](const Message &message) { return message.time < messages.front().time - maxPauseSeconds; });

    // The user's own words say best what it is about. The reply's are for when those were vague too.
    std::ranges::stable_partition(messages, [](const Message &message) { return message.role == Role::User; });
    QStringList sentences;
    int topical = 0;
    for (const Message &message : messages) {
        if (message.role != Role::User && topical >= wantedTopicalWords / 4)
            break;
        for (const QStringView sentence :
             splitSentences(safeLeft(message.text, maxCharactersRead), maxEarlierSentenceLength)) {
            if (const int words = topical < wantedTopicalWords ? TokenizedText(sentence).topicalWordCount() : 0;
                words > 0) {
                sentences << sentence.toString();
                topical += words;
            }
        }
        if (topical >= wantedTopicalWords / 2) // an earlier message may have had another subject
            break;
    }
    return sentences.join('\n');
}

QString projectSoFar(Database &db, const RecallContext &context, const ProjectView &view, const QString &prompt)
{
    const Projects &projects = view.projects();
    if (projects.names().empty())
        return view.atHand();
    // A prompt that only mentions a project asks for it, and stays where it is.
    QString project = projectTurnedTo(prompt, projects, true);
    for (const qint64 id : context.sessionIds) {
        // Learning has not read the last turns yet.
        for (const Message &message : project.isEmpty()
                                          ? lastSpokenMessages(db, id, context.lastMessageId, maxMessagesRead)
                                          : std::vector<Message>()) {
            if (message.time < context.now - maxPauseSeconds)
                return project.isEmpty() ? view.atHand() : project;
            if (project.isEmpty() && message.role == Role::User)
                project = projectTurnedTo(message.text, projects, !view.atHand().isEmpty());
        }
        if (const qint64 told = projectIdAt(db, id, context.lastMessageId);
            project.isEmpty() && told != projectIdAt(db, id, 0))
            project = projects.labelOf(told);
    }
    return project.isEmpty() ? view.atHand() : project;
}

} // namespace mos
