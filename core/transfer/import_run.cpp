#include "transfer/import_run.h"

#include "base/hash.h"

namespace mos {
namespace {

// A batch of this weight, in characters, takes the writer about 50 ms.
constexpr qsizetype batchWeight = 400'000;
constexpr qsizetype weightOfMessage = 250;
constexpr qint64 longestQuietMs = 250;
constexpr qsizetype shortestCachedText = 8192;
constexpr qsizetype cachedCharacters = 4'000'000;

} // namespace

ImportRun::ImportRun(Store &store, PassageIndex &index, RunningJob &job, Clock clock, std::function<void()> stored)
    : m_store(store), m_index(index), m_job(job), m_clock(std::move(clock)), m_stored(std::move(stored)),
      m_progress(ImportProgress::fromJson(job.job().progress)), m_cursor(job.job().progress["cursor"].toObject()),
      m_longDrafts(cachedCharacters)
{
    m_sinceFlush.start();
}

Result<> ImportRun::run(HistorySource &source)
{
    if (auto read = source.read(QJsonObject(m_cursor), *this); !read)
        return read;
    m_progress.fraction = 1;
    return flush();
}

Result<bool> ImportRun::beginSession(const SessionHeader &header, qint64 mark)
{
    return m_store.read([&](Database &db) {
        SessionHeader placed = header;
        placed.scope = SessionMerge::scopeOf(db, header);
        const bool changed = SessionMerge::importMark(db, placed) != mark;
        if (changed) {
            m_pending.push_back({std::move(placed), mark});
        } else {
            ++m_progress.sessions;
            ++m_progress.unchanged;
        }
        return changed;
    });
}

Result<> ImportRun::add(const RawMessage &message)
{
    PendingSession &session = m_pending.back();
    MessageDraft draft = prepare(message, isAutomatedPlatform(session.header.platform));
    draft.time = message.time;
    draft.author = message.author;
    m_pendingWeight += weightOfMessage + draft.text.size();
    (message.undone ? session.undone : session.drafts).push_back(std::move(draft));
    return flushIfDue();
}

// A scheduled job sends the same long prompt thousands of times, and hashing it is far cheaper than masking it.
MessageDraft ImportRun::prepare(const RawMessage &message, bool automated)
{
    if (message.text.size() < shortestCachedText)
        return MessageDraft::fromRaw(message.role, message.text, automated);
    const QByteArrayView bytes(reinterpret_cast<const char *>(message.text.constData()), message.text.size() * 2);
    const qint64 key = stableHash(bytes) ^ (static_cast<int>(message.role) * 2 + (automated ? 1 : 0));
    if (const MessageDraft *cached = m_longDrafts.object(key))
        return *cached;
    MessageDraft draft = MessageDraft::fromRaw(message.role, message.text, automated);
    m_longDrafts.insert(key, new MessageDraft(draft), shortestCachedText + draft.text.size());
    return draft;
}

Result<> ImportRun::reached(const QJsonObject &cursor)
{
    if (!m_pending.empty() && !std::exchange(m_pending.back().complete, true))
        ++m_progress.sessions;
    m_cursor = cursor;
    m_pendingWeight += weightOfMessage;
    return flushIfDue();
}

void ImportRun::reportProblem(const QString &sentence)
{
    if (!m_pending.empty() && !m_pending.back().complete)
        m_pending.back().flawed = true;
    ++m_progress.problemCount;
    if (m_progress.problems.size() < ImportProgress::mostProblemsKept)
        m_progress.problems << sentence;
}

Result<> ImportRun::flushIfDue()
{
    if (m_job.shouldStop())
        return interrupted();
    return m_pendingWeight >= batchWeight || m_sinceFlush.hasExpired(longestQuietMs) ? flush() : Result<>();
}

Result<> ImportRun::flush()
{
    auto written = m_index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
        SessionTransaction transaction(db, passages, m_clock());
        for (PendingSession &session : m_pending)
            store(transaction, session);
        QJsonObject progress = m_progress.toJson();
        progress["cursor"] = m_cursor;
        m_job.saveProgress(db, progress);
    });
    std::erase_if(m_pending, [](const PendingSession &session) { return session.complete; });
    m_pendingWeight = 0;
    m_sinceFlush.restart();
    m_stored();
    return written;
}

void ImportRun::store(SessionTransaction &transaction, PendingSession &session)
{
    SessionEditor editor(transaction, session.header);
    for (const MessageDraft &draft : std::exchange(session.drafts, {})) {
        const SessionMerge::Outcome outcome = session.merge.merge(transaction, editor, draft);
        m_progress.added += outcome == SessionMerge::Outcome::Added ? 1 : 0;
        m_progress.known += outcome == SessionMerge::Outcome::Known ? 1 : 0;
    }
    if (session.complete) {
        for (const MessageDraft &draft : session.undone)
            session.merge.retractUndone(transaction, editor, draft);
        if (!session.flawed)
            SessionMerge::setImportMark(transaction.db, editor.id(), session.mark);
    }
    editor.finish();
}

} // namespace mos
