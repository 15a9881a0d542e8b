#pragma once

#include "layers/sessions/records/history_source.h"
#include "layers/sessions/records/session_merge.h"
#include "memory/import_progress.h"
#include "search/passage_index.h"

#include <QCache>
#include <QElapsedTimer>
#include <QFuture>

namespace mos {

// One run of an import job. One batch is read, masked and analyzed while the one before is stored, in a short
// transaction that also holds the cursor from which the job resumes.
class ImportRun : public HistorySink
{
public:
    ImportRun(Store &store, PassageIndex &index, RunningJob &job, Clock clock, std::function<void()> stored);
    ~ImportRun() override { m_storing.waitForFinished(); }
    Q_DISABLE_COPY_MOVE(ImportRun)

    Result<> run(HistorySource &source);

    Result<bool> beginSession(const SessionHeader &header, qint64 mark) override;
    Result<> add(const RawMessage &message) override;
    void setTitle(const QString &title) override { m_pending.back().header.title = title; }
    Result<> keepGoing() override { return m_job.shouldStop() ? interrupted() : Result<>(); }
    Result<> reached(const QJsonObject &cursor) override;
    void setFraction(double fraction) override { m_progress.fraction = fraction; }
    void reportProblem(const QString &sentence) override;

private:
    struct PendingSession
    {
        SessionHeader header;
        qint64 mark = 0;
        std::shared_ptr<SessionMerge> merge = std::make_shared<SessionMerge>();
        std::vector<MessageDraft> drafts{};
        std::vector<MessageDraft> undone{};
        bool complete = false;
        bool flawed = false; // then it gets no mark, so that the next import reports it again
    };

    MessageDraft prepare(const RawMessage &message, bool automated);
    void store(SessionTransaction &transaction, PendingSession &session);
    Result<> flushIfDue();
    Result<> flush();
    Result<> storeBatch(std::vector<PendingSession> batch, ImportProgress progress, const QJsonObject &cursor);
    Result<> waitForStoring();

    Store &m_store;
    PassageIndex &m_index;
    RunningJob &m_job;
    Clock m_clock;
    std::function<void()> m_stored;

    ImportProgress m_progress;
    QJsonObject m_cursor;
    std::vector<PendingSession> m_pending;
    qsizetype m_pendingWeight = 0;
    QElapsedTimer m_sinceFlush;
    QCache<qint64, MessageDraft> m_longDrafts;

    qint64 m_added = m_progress.added; // these two belong to the storing thread
    qint64 m_known = m_progress.known;
    QFuture<Result<>> m_storing;
};

} // namespace mos
