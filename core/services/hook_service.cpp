#include "services/hook_service.h"

#include "base/files.h"
#include "services/core.h"
#include "sessions/turns.h"

namespace mos {

Result<QString> HookService::startSession(const SessionHeader &session, const QString &parent)
{
    if (!parent.isEmpty() && parent != session.name) {
        if (const auto branched = m_core.recaller.branch(session.scope, session.name, parent); !branched)
            return branched.error();
    }
    static const QString standingText = QString::fromUtf8(readResource("prompts/standing.txt")).simplified();
    return standingText;
}

Result<Trace> HookService::recall(const RecallRequest &request)
{
    auto trace = m_core.recaller.recall(request);
    if (trace && trace->id != 0)
        emit m_core.events.traceAdded(*trace);
    return trace;
}

Result<bool> HookService::storeTurn(const TurnReport &report)
{
    const bool automated = isAutomatedPlatform(report.session.platform);
    Turn turn{report.session, report.turnId, MessageDraft::fromRaw(Role::User, report.userMessage, automated),
              MessageDraft::fromRaw(Role::Assistant, report.assistantResponse, automated)};
    turn.session.person = turn.user.author = report.author;
    turn.user.time = turn.assistant.time = report.time ? *report.time : m_core.now();

    for (MessageDraft *draft : {&turn.user, &turn.assistant})
        draft->analyzed = analyzeMessage(draft->role, draft->author, draft->text);

    auto stored = m_core.index.write(Priority::Hook, [&](Database &db, PassageBatch &passages) {
        SessionTransaction transaction(db, passages, m_core.now());
        return recordTurn(transaction, turn);
    });
    const QString error = stored ? QString() : stored.error().message;
    if (const std::scoped_lock lock(m_mutex); std::exchange(m_captureError, error) != error)
        emit m_core.events.healthChanged();
    if (stored && *stored)
        emit m_core.events.sessionsChanged();
    return stored;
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
        const auto lastKept = m_core.index.write(Priority::Hook, [&](Database &db, PassageBatch &passages) {
            SessionTransaction transaction(db, passages, m_core.now());
            return retractTurn(transaction, session, end.turnId);
        });
        if (!lastKept)
            return lastKept.error();
        emit m_core.events.sessionsChanged();
        if (auto rewound = m_core.recaller.rewind(session.scope, session.name, *lastKept); !rewound)
            return rewound;
    }
    return end.compacted ? m_core.recaller.compacted(session.scope, session.name) : Result<>();
}

} // namespace mos
