#pragma once

#include "layers/sessions/turn_privacy.h"
#include "memory/forward.h"
#include "memory/trace.h"
#include "recall/recall_request.h"

namespace mos {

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
    std::optional<double> askedAt{};
    bool isOffRecord = false; // whatever its words say
    bool goesOn = false;      // its reply is still to come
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
    struct Parts
    {
        const Home &home;
        const Clock &clock;
        CoreEvents &events;
        Settings &settings;
        Store &store;
        PassageIndex &index;
        const LayerRegistry &layers;
        Recaller &recaller;
        NoteWriter &notes;
        Learner &learner;
        Recut &recut;
        Remask &remask;
    };

    HookService(const Parts &parts, ForgetService &forgetting) : m_parts(parts), m_forgetting(forgetting) {}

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
    void withhold(const SessionHeader &session, const TextTest &isIn);

    // Why the last turn could not be stored; empty if it could.
    QString captureError() const;

private:
    bool learnFromTurn(SessionTransaction &transaction, const SessionHeader &session, qint64 lastBefore, bool isByBot);

    Parts m_parts;
    ForgetService &m_forgetting;
    TurnPrivacy m_privacy;
    mutable std::mutex m_mutex;
    QString m_captureError;
};

} // namespace mos
