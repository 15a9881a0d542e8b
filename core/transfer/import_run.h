#pragma once

#include "index/passage_index.h"
#include "sessions/history_source.h"
#include "sessions/session_merge.h"
#include "transfer/import_progress.h"

#include <QCache>
#include <QElapsedTimer>

#include <deque>

namespace mos {

// One run of an import job. Messages are prepared outside the writer and stored in short transactions, each with the
// cursor from which the job resumes.
class ImportRun : public HistorySink
{
public:
    ImportRun(Store &store, PassageIndex &index, RunningJob &job, Clock clock, std::function<void()> stored);

    Result<> run(HistorySource &source);

    Result<bool> beginSession(const SessionHeader &header, qint64 mark) override;
    Result<> add(const RawMessage &message) override;
    Result<> reached(const QJsonObject &cursor) override;
    void setFraction(double fraction) override { m_progress.fraction = fraction; }
    void reportProblem(const QString &sentence) override;

private:
    struct PendingSession
    {
        SessionHeader header;
        qint64 mark = 0;
        SessionMerge merge{};
        std::vector<MessageDraft> drafts{};
        std::vector<MessageDraft> undone{};
        bool complete = false;
        bool flawed = false; // then it gets no mark, so that the next import reports it again
    };

    MessageDraft prepare(const RawMessage &message, bool automated);
    void store(SessionTransaction &transaction, PendingSession &session);
    Result<> flushIfDue();
    Result<> flush();

    Store &m_store;
    PassageIndex &m_index;
    RunningJob &m_job;
    Clock m_clock;
    std::function<void()> m_stored;

    ImportProgress m_progress;
    QJsonObject m_cursor;
    std::deque<PendingSession> m_pending;
    qsizetype m_pendingWeight = 0;
    QElapsedTimer m_sinceFlush;
    QCache<qint64, MessageDraft> m_longDrafts;
};

} // namespace mos
