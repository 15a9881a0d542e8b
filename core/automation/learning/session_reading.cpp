#include "automation/learning/session_reading.h"

#include "layers/sessions/records/session_reader.h"
#include "memory/mentions.h"
#include "store/scopes.h"
#include "text/content_terms.h"
#include "text/patterns.h"

namespace mos {
namespace {

constexpr double maxPauseInScene = 2 * 3600;
constexpr double maxPauseInProject = 12 * 3600; // after which a chat that never ends has a new subject
constexpr int messagesLookedBack = 8;
constexpr size_t maxWordsOfBareRetraction = 3;

bool isByBot(Database &db, const Message &message)
{
    static const QRegularExpression bot = pattern("{bot name}$");
    return message.author.contains(bot) || voiceAt(borrowedIn(db, message.id), {0, 1}) == Voice::Bot;
}

std::optional<Message> replyBefore(Database &db, const Message &message)
{
    const auto id =
        db.integer("SELECT iif(role = 'assistant', id, NULL) FROM messages WHERE session_id = ? AND position < ? "
                   "AND role IN ('user', 'assistant') AND retracted_at IS NULL ORDER BY position DESC",
                   message.sessionId, message.position);
    return id ? findMessage(db, *id) : std::nullopt;
}

} // namespace

SessionReading::SessionReading(Database &db, const Session &session, qint64 afterMessageId)
    : m_projects(db, visibleScopeIds(db, session.header.scope)),
      m_folder(labelOfProject(db, projectIdAt(db, session.id, 0))),
      m_project(labelOfProject(db, projectIdAt(db, session.id, afterMessageId)))
{
    const std::vector<Message> earlier = afterMessageId == 0
                                             ? std::vector<Message>()
                                             : lastSpokenMessages(db, session.id, afterMessageId, messagesLookedBack);
    const auto last = std::ranges::find(earlier, Role::User, &Message::role);
    if (last == earlier.end())
        return;
    m_last = *last;
    const std::vector<Borrowed> borrowed = borrowedIn(db, last->id);
    const bool wasPlaying = std::ranges::count(borrowed, Voice::Pretended, &Borrowed::voice) > 0;
    m_lastWords = WhoseWords::in(last->text, wasPlaying ? Scene::Play : Scene::Plain);
}

void SessionReading::followProject(Teaching &teaching, const WhoseWords &words, double pause)
{
    QString own;
    for (const TextRange &sentence : words.own)
        own += words.text.sliced(sentence.begin, sentence.size()) + ". ";
    QString project = projectTurnedTo(own, m_projects, !m_folder.isEmpty());
    if (project.isEmpty())
        project = pause > maxPauseInProject ? m_folder : m_project;
    teaching.turnsToProject = !isSameProject(project, m_project);
    teaching.project = m_project = project;
}

Teaching SessionReading::read(Database &db, const Message &message)
{
    Teaching teaching{.message = message, .project = m_project};
    if (isByBot(db, message)) {
        teaching.borrowed = {{{0, message.text.size()}, Voice::Bot}};
        return teaching;
    }
    if (voiceAt(borrowedIn(db, message.id), {0, 1}) == Voice::Attached)
        return teaching;
    const double pause = m_last ? message.time - m_last->time : 0;
    const bool follows = m_last && pause <= maxPauseInScene && m_last->author == message.author;
    WhoseWords words = WhoseWords::in(message.text, follows ? m_lastWords.after : Scene::Plain);
    followProject(teaching, words, pause);
    teaching.borrowed = words.borrowed;
    teaching.statements = findStatements(words);

    const auto namesLast = [&] { return ContentTerms(message.text).countIn(ContentTerms(m_last->text)) > 0; };
    if (follows && words.answersLast) {
        words.after = m_lastWords.borrowed.empty() ? words.after : Scene::Plain;
        // A request of the user's own is not what they ask how to answer.
        if (m_lastWords.own.size() + m_lastWords.unsure.size() > 1 && !m_last->text.endsWith('?'))
            teaching.disowned = m_last;
    } else if (follows && words.retracts &&
               (ContentTerms(message.text).terms.size() <= maxWordsOfBareRetraction || words.own.empty()) &&
               !namesLast()) {
        teaching.disowned = m_last;
        teaching.disownedAs = Voice::Supposed;
    } else if (m_last && m_last->author == message.author && mayAgree(words)) {
        teaching.reply = replyBefore(db, message);
        teaching.agreement = teaching.reply ? findAgreement(m_lastWords, teaching.reply->text, words) : std::nullopt;
    }
    m_last = message;
    m_lastWords = std::move(words);
    return teaching;
}

} // namespace mos
