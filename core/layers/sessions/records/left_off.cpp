#include "layers/sessions/records/left_off.h"

#include "base/clock.h"
#include "layers/sessions/records/borrowed_words.h"
#include "layers/sessions/records/session_reader.h"
#include "memory/projects.h"
#include "text/splitting.h"
#include "text/statement_classifier.h"

#include <span>

namespace mos {
namespace {

constexpr int maxSessionsTried = 8;
constexpr int maxConversations = 3;
constexpr int maxMessagesRead = 16;
constexpr int repliesRead = 3; // what an earlier one left open has mostly been done since
constexpr double maxPauseSeconds = 12 * 3600;
constexpr double maxAgeSeconds = 30.0 * secondsPerDay; // behind the last conversation
constexpr qsizetype maxLineLength = 220;

// Latest first.
std::vector<Message> lastConversation(Database &db, qint64 sessionId, const std::vector<qint64> &projectIds)
{
    std::vector<Message> messages =
        lastSpokenMessages(db, sessionId, std::numeric_limits<qint64>::max(), maxMessagesRead);
    std::erase_if(messages, [&](const Message &message) {
        return !projectIds.empty() && std::ranges::count(projectIds, projectIdAt(db, sessionId, message.id)) == 0;
    });
    const double end = messages.empty() ? 0 : messages.front().time;
    std::erase_if(messages, [&](const Message &message) { return message.time < end - maxPauseSeconds; });
    return messages;
}

// The sentences in a row from this one, as far as they fit a line.
TextRange lineFrom(const QString &text, std::span<const TextRange> sentences)
{
    TextRange line = sentences.front();
    for (const TextRange &next : sentences.subspan(1)) {
        if (next.end - line.begin > maxLineLength || text.sliced(line.end, next.begin - line.end) != u" ")
            break;
        line.end = next.end;
    }
    return line;
}

std::optional<LeftOff> lineOf(Database &db, const Message &message, bool onlyIfOpen)
{
    const std::vector<TextRange> sentences = ownSentences(db, message);
    std::optional<LeftOff> first;
    for (size_t next = 0; next < sentences.size(); ++next) {
        const TextRange line = lineFrom(message.text, std::span(sentences).subspan(next));
        const TokenizedText sentence(QStringView(message.text).sliced(sentences[next].begin, sentences[next].size()));
        if (line.size() > maxLineLength || (endsInQuestion(sentence.text) && message.role != Role::User))
            continue;
        if (!first && TokenizedText(QStringView(message.text).sliced(line.begin, line.size())).topicalWordCount() > 1)
            first = LeftOff{message, line};
        const float open =
            message.role == Role::User ? StatementKind::of(sentence).unfinished : ReplyKind::of(sentence).open;
        // "Leave it for tomorrow" needs the sentence before.
        if (open > 0 && first)
            return LeftOff{message, first->range.contains(sentences[next]) ? first->range : line, true};
    }
    return onlyIfOpen ? std::nullopt : first;
}

void addLines(Database &db, const std::vector<Message> &messages, bool isLast, std::vector<LeftOff> &lines)
{
    std::vector<LeftOff> said;
    int replies = 0;
    for (const Message &message : messages) {
        const bool byUser = message.role == Role::User;
        replies += byUser ? 0 : 1;
        const auto line = byUser || replies <= repliesRead ? lineOf(db, message, !isLast) : std::nullopt;
        if (line)
            (byUser ? said : lines).push_back(*line);
    }
    for (const LeftOff &line : said) {
        if (line.isOpen || &line == &said.front() || &line == &said.back())
            lines.push_back(line);
    }
}

} // namespace

std::vector<LeftOff> whereLeftOff(Database &db, const std::vector<qint64> &scopeIds,
                                  const std::vector<qint64> &projectIds, const std::vector<qint64> &exceptSessionIds)
{
    std::vector<qint64> sessionIds = sessionIdsOfProjects(db, projectIds, maxSessionsTried);
    for (const Session &session :
         projectIds.empty() ? recentSessions(db, scopeIds, {}, maxSessionsTried) : std::vector<Session>())
        sessionIds.push_back(session.id);
    std::vector<LeftOff> lines;
    int conversations = 0;
    for (const qint64 id : sessionIds) {
        const std::vector<Message> messages = std::ranges::count(exceptSessionIds, id) > 0
                                                  ? std::vector<Message>()
                                                  : lastConversation(db, id, projectIds);
        if (messages.empty() || conversations == maxConversations ||
            (!lines.empty() && messages.front().time < lines.front().message.time - maxAgeSeconds))
            continue;
        const bool isLast = lines.empty();
        addLines(db, messages, isLast, lines);
        // A mere "hi" is no conversation.
        if (isLast && std::ranges::none_of(
                          lines, [](const LeftOff &line) { return line.message.role == Role::User || line.isOpen; }))
            lines.clear();
        conversations += lines.empty() ? 0 : 1;
    }
    return lines;
}

} // namespace mos
