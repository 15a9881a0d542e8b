#include "layers/sessions/import_run.h"

#include "base/hash.h"

#include <QtConcurrentRun>

namespace mos {
namespace {

// A batch of this weight, in characters, takes the writer about 50 ms.
constexpr qsizetype batchWeight = 400'000;
constexpr qsizetype weightOfMessage = 250;
constexpr qint64 maxQuietMs = 250;
constexpr qsizetype minCachedTextLength = 8192;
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
    Result<> done = source.read(QJsonObject(m_cursor), *this);
    if (done) {
        m_progress.fraction = 1;
        done = flush();
    }
    const Result<> stored = waitForStoring();
    return done ? stored : done;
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
    if (draft.text.size() < minCachedTextLength) // a longer one may turn out to be indexed already
        draft.analyzed = analyzeMessage(draft.role, draft.author, draft.text);
    m_pendingWeight += weightOfMessage + draft.text.size();
    (message.undone ? session.undone : session.drafts).push_back(std::move(draft));
    return flushIfDue();
}

// A scheduled job sends the same long prompt thousands of times, and hashing it is far cheaper than masking it.
MessageDraft ImportRun::prepare(const RawMessage &message, bool automated)
{
    if (message.text.size() < minCachedTextLength)
        return MessageDraft::fromRaw(message.role, message.text, automated);
    const QByteArrayView bytes(reinterpret_cast<const char *>(message.text.constData()), message.text.size() * 2);
    const qint64 key = stableHash(bytes) ^ (static_cast<int>(message.role) * 2 + (automated ? 1 : 0));
    if (const MessageDraft *cached = m_longDrafts.object(key))
        return *cached;
    MessageDraft draft = MessageDraft::fromRaw(message.role, message.text, automated);
    m_longDrafts.insert(key, new MessageDraft(draft), minCachedTextLength + draft.text.size());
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
    m_progress.addProblem(sentence);
}

Result<> ImportRun::flushIfDue()
{
    if (m_job.shouldStop())
        return interrupted();
    return m_pendingWeight >= batchWeight || m_sinceFlush.hasExpired(maxQuietMs) ? flush() : Result<>();
}

Result<> ImportRun::flush()
{
    if (auto stored = waitForStoring(); !stored)
        return stored;
    std::vector<PendingSession> batch = std::exchange(m_pending, {});
    if (!batch.empty() && !batch.back().complete) {
        PendingSession &open = batch.back();
        m_pending.push_back({open.header, open.mark, open.merge, {}, std::move(open.undone), false, open.flawed});
    }
    m_storing =
        QtConcurrent::run(&backgroundPool(), &ImportRun::storeBatch, this, std::move(batch), m_progress, m_cursor);
    m_pendingWeight = 0;
    m_sinceFlush.restart();
    return {};
}

Result<> ImportRun::waitForStoring()
{
    return m_storing.isValid() ? std::exchange(m_storing, {}).result() : Result<>();
}

Result<> ImportRun::storeBatch(std::vector<PendingSession> batch, ImportProgress progress, const QJsonObject &cursor)
{
    auto written = m_index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
        SessionTransaction transaction(db, passages, m_clock());
        for (PendingSession &session : batch)
            store(transaction, session);
        progress.added = m_added;
        progress.known = m_known;
        QJsonObject saved = progress.toJson();
        saved["cursor"] = cursor;
        return m_job.saveProgress(db, saved);
    });
    m_stored();
    return written;
}

void ImportRun::store(SessionTransaction &transaction, PendingSession &session)
{
    SessionEditor editor(transaction, session.header);
    for (MessageDraft &draft : session.drafts) {
        const SessionMerge::Outcome outcome = session.merge->merge(transaction, editor, std::move(draft));
        m_added += outcome == SessionMerge::Outcome::Added ? 1 : 0;
        m_known += outcome == SessionMerge::Outcome::Known ? 1 : 0;
    }
    if (session.complete) {
        for (const MessageDraft &draft : session.undone)
            session.merge->retractUndone(transaction, editor, draft);
        if (!session.flawed)
            SessionMerge::setImportMark(transaction.db, editor.id(), session.mark);
    }
    editor.finish();
}

} // namespace mos
