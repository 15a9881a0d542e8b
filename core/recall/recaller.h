#pragma once

#include "layers/sessions/records/message.h"
#include "recall/hybrid_retriever.h"
#include "recall/recall_cache.h"
#include "recall/recall_request.h"
#include "recall/session_contexts.h"
#include "recall/trace_log.h"

#include <QDeadlineTimer>
#include <QReadWriteLock>

namespace mos {

struct RecallContext;

// What a session has in front of it.
struct ContextWindow
{
    QSet<qint64> hashes;
    std::vector<ConversationSpan> turns;
    SystemPrompt systemPrompt;

    [[nodiscard]] bool holds(Database &db, const RecordText &record) const;
};

// Runs the pipeline for a prompt, packs the block, and keeps the trace and the record of what each session was given.
class Recaller
{
public:
    Recaller(Store &store, const Indexes &indexes, const Settings &settings, TraceLog &traces, Clock clock);

    Result<Trace> recall(const RecallRequest &request);

    RecallContext contextOf(Database &db, const Scope &scope, const QString &session);
    ContextWindow contextWindow(Database &db, const Scope &scope, const QString &session);
    // The latest facts that the session has been given.
    std::vector<qint64> givenFacts(Database &db, const Scope &scope, const QString &session);
    Result<> setSystemPrompt(const Scope &scope, const QString &session, const SystemPrompt &prompt);
    // A session that starts with its parent's conversation also starts with what that was given.
    Result<> branch(const Scope &scope, const QString &session, const QString &parent);
    Result<> compacted(const Scope &scope, const QString &session);

    // Takes back what was injected after this message (with none: after the session's last one).
    Result<> rewind(const Scope &scope, const QString &session, std::optional<qint64> toMessageId);

    // Returns when every recall that began earlier has left its trace.
    void waitForRunning() { const QWriteLocker barrier(&m_running); }

private:
    void run(Database &db, const RecallRequest &request, Trace &trace);
    Result<> changeDurably(const Scope &scope, const QString &session,
                           const std::function<void(Database &, SessionContext &)> &edit);

    Store &m_store;
    Indexes m_indexes;
    const Settings &m_settings;
    TraceLog &m_traces;
    Clock m_clock;
    SessionContexts m_contexts;
    RecallCache m_cache;
    QReadWriteLock m_running;
};

} // namespace mos
