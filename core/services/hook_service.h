#pragma once

#include "recall/recaller.h"
#include "services/turn_privacy.h"

namespace mos {

struct Core;
class ForgetService;

struct TurnReport
{
    SessionHeader session;
    QString userMessage;
    QString assistantResponse;
    QString turnId{};
    QString author{};
    std::optional<double> time{};
    bool isByBot = false;
    bool wasSpooled = false;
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
    HookService(Core &core, ForgetService &forgetting) : m_core(core), m_forgetting(forgetting) {}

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
    // Fails if a tool may not store that text now: in a pause, or in a turn that is off the record.
    Result<> checkCapturing(const SessionHeader &session, const QString &text);
    // Without the secrets that the session has shown.
    Result<QString> masked(const SessionHeader &session, const QString &text);
    // From the turn that is going on.
    void withhold(const SessionHeader &session, TextTest isIn) { m_privacy.withhold(session, std::move(isIn)); }

    // Why the last turn could not be stored; empty if it could.
    QString captureError() const;

private:
    bool learnFromTurn(SessionTransaction &transaction, const SessionHeader &session, qint64 lastBefore, bool isByBot);

    Core &m_core;
    ForgetService &m_forgetting;
    TurnPrivacy m_privacy;
    mutable std::mutex m_mutex;
    QString m_captureError;
};

} // namespace mos
