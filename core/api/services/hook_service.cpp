#include "api/services/hook_service.h"

#include "api/services/forget_service.h"
#include "automation/backup/ledger.h"
#include "automation/learning/feedback.h"
#include "automation/learning/learner.h"
#include "automation/learning/note_writer.h"
#include "automation/learning/teaching_store.h"
#include "automation/upkeep/recut.h"
#include "automation/upkeep/remask.h"
#include "base/home.h"
#include "base/settings.h"
#include "layers/sessions/records/off_record_turns.h"
#include "layers/sessions/records/pauses.h"
#include "layers/sessions/records/session_reader.h"
#include "layers/sessions/records/turns.h"
#include "memory/core_events.h"
#include "memory/layer_registry.h"
#include "recall/recaller.h"
#include "search/passage_index.h"
#include "store/scopes.h"
#include "store/store.h"

#include <QDeadlineTimer>

namespace mos {

namespace {

constexpr double maxTimelySeconds = 60;
constexpr int maxIndexingMs = 10000; // of a huge turn before it is acknowledged; a job does the rest

// 0 if it has no messages.
qint64 idOf(Database &db, const SessionHeader &session)
{
    const std::vector<qint64> ids = sessionIdsNamed(db, {findScopeId(db, session.scope).value_or(0)}, session.name);
    return ids.empty() ? 0 : ids.front();
}

struct Spoken
{
    qint64 firstId = 0;
    QString prompt{};
    QString reply{};
};

Spoken spokenInTurn(Database &db, qint64 messageId)
{
    Spoken spoken;
    const auto member = findMessage(db, messageId);
    for (const qint64 id : member ? turnOf(db, *member) : std::vector<qint64>()) {
        const Message message = findMessage(db, id).value_or(Message());
        spoken.firstId = spoken.firstId == 0 ? id : spoken.firstId;
        if (message.role == Role::User)
            spoken.prompt = message.text;
        else if (message.role == Role::Assistant)
            spoken.reply = message.text;
    }
    return spoken;
}

} // namespace

Result<> HookService::startSession(const SessionHeader &session, const QString &parent)
{
    if (parent.isEmpty() || parent == session.name)
        return {};
    // Hermes goes on under a new name when it compacts, and copies turns into it.
    const auto paused = pausedSessions();
    Result<> inherited =
        paused ? m_parts.store.write(Priority::Hook, [&](Database &db) { noteParent(db, session, parent); })
               : paused.error();
    if (inherited && paused->contains(parent)) {
        inherited = m_parts.store.write(Priority::Hook, [&](Database &db) { inheritPause(db, session.name, parent); });
        emit m_parts.events.healthChanged();
    }
    return inherited ? m_parts.recaller.branch(session.scope, session.name, parent) : inherited;
}

Result<> HookService::setPaused(const QString &session, bool paused)
{
    auto done = m_parts.store.write(Priority::Hook,
                                    [&](Database &db) { mos::setPaused(db, session, paused, m_parts.clock()); });
    emit m_parts.events.healthChanged();
    return done ? saveLedger(m_parts.store, m_parts.home) : done;
}

Result<QStringList> HookService::pausedSessions()
{
    return m_parts.store.read([](Database &db) { return mos::pausedSessions(db); });
}

Result<> HookService::checkCapturing(const SessionHeader &session, const QString &text)
{
    return m_parts.store.read([&](Database &db) -> Result<> {
        for (const SessionHeader &each : m_privacy.sessionsOf(session)) {
            if (!m_privacy.allows(each, text))
                return invalidInput(
                    QObject::tr("The user has asked for this not to be remembered, so nothing was stored."));
            if (isPaused(db, each.name))
                return invalidInput(QObject::tr("The user has paused capture, so nothing was stored."));
        }
        return {};
    });
}

Result<QString> HookService::masked(const SessionHeader &session, const QString &text)
{
    return m_parts.store.read([&](Database &db) {
        QString masked = text;
        for (const SessionHeader &each : m_privacy.sessionsOf(session))
            masked = SessionSecrets(db, findScopeId(db, each.scope).value_or(0), each.name).masked(masked);
        return masked;
    });
}

void HookService::withhold(const SessionHeader &session, const TextTest &isIn)
{
    for (const SessionHeader &each : m_privacy.sessionsOf(session))
        m_privacy.withhold(each, isIn);
}

Result<Trace> HookService::recall(const RecallRequest &request)
{
    RecallRequest asked = request;
    MessageDraft &said =
        asked.said.emplace(MessageDraft::fromRaw(Role::User, request.prompt, isAutomatedPlatform(request.platform)));
    said.offRecord = request.isOffRecord ? OffRecord::ThisTurn : said.offRecord;
    const auto isKept = [&](Database &db) {
        if (request.keepsContext && !request.session.isEmpty())
            return !m_privacy.begin(db, request.scope, request.session, said) && !isPaused(db, request.session);
        return std::ranges::all_of(
            m_privacy.sessionsOf({request.scope, request.session, request.platform}),
            [&](const SessionHeader &each) { return m_privacy.allows(each, said.text) && !isPaused(db, each.name); });
    };
    if (request.callsToolsOverMcp)
        m_privacy.expectMcpCalls(request.scope, request.session);
    asked.leavesTrace = m_parts.store.read(isKept).valueOr(false);
    // The agent may pass one to a tool before the turn is stored. Recall goes on if the disk is full.
    if (asked.leavesTrace && !said.secrets.isEmpty() && !request.session.isEmpty())
        std::ignore = m_parts.store.write(Priority::Hook, [&](Database &db) {
            SessionSecrets(db, ensureScopeId(db, request.scope), request.session).note(said.secrets);
        });
    auto trace = m_parts.recaller.recall(asked);
    if (!trace || trace->id == 0)
        return trace;
    for (const auto &layer : m_parts.layers.all())
        layer->noteRecall(*trace);
    emit m_parts.events.traceAdded(*trace);
    return trace;
}

Result<bool> HookService::storeTurn(const TurnReport &report)
{
    if (report.userMessage.isEmpty() && report.assistantResponse.isEmpty()) { // it must not use up a request
        m_privacy.end(report.session);
        return false;
    }
    const bool automated = isAutomatedPlatform(report.session.platform);
    Turn turn{report.session, report.turnId, MessageDraft::fromRaw(Role::User, report.userMessage, automated),
              MessageDraft::fromRaw(Role::Assistant, report.assistantResponse, automated)};
    turn.askedAt = report.askedAt;
    turn.user.offRecord = report.isOffRecord ? OffRecord::ThisTurn : turn.user.offRecord;
    turn.user.author = report.author;
    turn.session.person = turn.session.scope.isGroup() ? QString() : report.author; // a group goes by its own name
    turn.user.isByBot = report.isByBot;
    turn.user.time = turn.assistant.time = report.time ? *report.time : m_parts.clock();

    turn.user.isTimely = turn.assistant.isTimely =
        !report.wasSpooled && std::abs(turn.user.time - m_parts.clock()) < maxTimelySeconds;
    turn.withheld = m_privacy.hiddenIn(turn.session);
    for (MessageDraft *draft : {&turn.user, &turn.assistant})
        draft->analyzed = analyzeMessage(draft->role, draft->author, draft->text);

    bool judged = false;
    auto stored = m_parts.index.write(Priority::Hook, [&](Database &db, PassageBatch &passages) {
        SessionTransaction transaction(db, passages, m_parts.clock());
        const qint64 lastBefore = lastMessageId(db, idOf(db, turn.session));
        const bool isNew = recordTurn(transaction, turn);
        judged = isNew && !automated && learnFromTurn(transaction, turn.session, lastBefore, report.isByBot);
        return isNew;
    });
    // Should any of these fail, the next tick sees to it.
    if (stored)
        std::ignore = m_parts.remask.queueIfDue();
    if (stored && takesBackLastTurn(turn.user.offRecord))
        std::ignore = m_forgetting.forgetUnwantedTurns();
    if (stored && std::ranges::any_of(std::array{&turn.user, &turn.assistant}, [](const MessageDraft *draft) {
            return endOfIndexedPart(draft->text) < draft->text.size();
        })) {
        const QDeadlineTimer deadline(maxIndexingMs);
        if (!m_parts.recut.indexHugeMessages([&] { return deadline.hasExpired(); }))
            std::ignore = m_parts.recut.queueIfDue();
    }
    if (stored && !report.goesOn)
        m_privacy.end(turn.session);
    if (judged)
        emit m_parts.events.factsChanged();
    const QString error = stored ? QString() : stored.error().message;
    if (const std::scoped_lock lock(m_mutex); std::exchange(m_captureError, error) != error)
        emit m_parts.events.healthChanged();
    if (stored && *stored)
        emit m_parts.events.sessionsChanged();
    return stored;
}

// Returns whether any fact was judged.
bool HookService::learnFromTurn(SessionTransaction &transaction, const SessionHeader &session, qint64 lastBefore,
                                bool isByBot)
{
    Database &db = transaction.db;
    const qint64 sessionId = idOf(db, session);
    const std::vector<qint64> given = m_parts.recaller.givenFacts(db, session.scope, session.name);
    const bool judges = !given.empty() && !isByBot && m_parts.settings.flag(setting::feedback);
    bool corrected = false;
    if (judges) {
        const Spoken now = spokenInTurn(db, lastMessageId(db, sessionId));
        const Spoken earlier = spokenInTurn(db, lastBefore);
        FactEditor editor(db, transaction.passages, transaction.now);
        corrected = judgeTurn(editor,
                              {sessionId, now.firstId, now.prompt, now.reply, earlier.prompt, earlier.reply,
                               session.person, labelOfProject(db, projectIdAt(db, sessionId, now.firstId))},
                              given);
    }
    // A correction should not have to wait for the session to end.
    m_parts.learner.noteTurn(db, session, sessionId, corrected);
    return judges;
}

Result<std::vector<qsizetype>> HookService::alreadyGiven(const Scope &scope, const QString &session,
                                                         const std::vector<RecordText> &records)
{
    return m_parts.store.read([&](Database &db) {
        std::vector<qsizetype> places;
        const ContextWindow contextWindow = m_parts.recaller.contextWindow(db, scope, session);
        for (qsizetype place = 0; !session.isEmpty() && place < std::ssize(records); ++place) {
            if (contextWindow.holds(db, records[static_cast<size_t>(place)]))
                places.push_back(place);
        }
        return places;
    });
}

QString HookService::captureError() const
{
    const std::scoped_lock lock(m_mutex);
    return m_captureError;
}

Result<> HookService::endSession(const SessionEnd &end)
{
    const SessionHeader &session = end.session;
    if (end.rewound) {
        const auto lastKept = m_parts.index.write(Priority::Hook, [&](Database &db, PassageBatch &passages) {
            SessionTransaction transaction(db, passages, m_parts.clock());
            const auto kept = retractTurn(transaction, session, end.turnId);
            FactEditor editor(db, passages, m_parts.clock());
            unlearnRetracted(editor, idOf(db, session));
            markEntriesDue(db, idOf(db, session));
            return kept;
        });
        if (!lastKept)
            return lastKept.error();
        m_parts.notes.wake();
        emit m_parts.events.sessionsChanged();
        emit m_parts.events.factsChanged();
        if (auto rewound = m_parts.recaller.rewind(session.scope, session.name, *lastKept); !rewound)
            return rewound;
    }
    const Result<> noted = end.compacted ? m_parts.recaller.compacted(session.scope, session.name) : Result<>();
    return noted ? m_parts.learner.noteEnd(session) : noted;
}

} // namespace mos
