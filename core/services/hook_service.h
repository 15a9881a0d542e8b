#pragma once

#include "recall/recaller.h"
#include "sessions/session_editor.h"

namespace mos {

struct Core;

struct TurnReport
{
    SessionHeader session;
    QString userMessage;
    QString assistantResponse;
    QString turnId{};
    QString author{};
    std::optional<double> time{};
    bool isByBot = false;
};

struct SessionEnd
{
    SessionHeader session;
    bool compacted = false;
    bool rewound = false;
    QString turnId{}; // the turn to retract; with none, the last one
};

// What an agent calls around each turn. No call needs an earlier one.
class HookService
{
public:
    explicit HookService(Core &core) : m_core(core) {}

    Result<> startSession(const SessionHeader &session, const QString &parent);
    Result<Trace> recall(const RecallRequest &request);
    Result<bool> storeTurn(const TurnReport &report);
    Result<> endSession(const SessionEnd &end);

    // The places in the list of those that the session has in front of it.
    Result<std::vector<qsizetype>> alreadyGiven(const Scope &scope, const QString &session,
                                                const std::vector<RecordText> &records);

    // Of one session by its name, or with none of all. Recall goes on meanwhile, and leaves no trace.
    Result<> setPaused(const QString &session, bool paused);
    // An empty name stands for all.
    Result<QStringList> pausedSessions();
    // Fails while nothing may be stored for that session.
    Result<> checkCapturing(const QString &session);

    // Why the last turn could not be stored; empty if it could.
    QString captureError() const;

private:
    bool learnFromTurn(SessionTransaction &transaction, const SessionHeader &session, qint64 lastBefore, bool isByBot);

    Core &m_core;
    mutable std::mutex m_mutex;
    QString m_captureError;
};

} // namespace mos
