#include "automation/learning/learner.h"

#include "automation/learning/extraction_queue.h"
#include "automation/learning/rule_pass.h"
#include "layers/sessions/records/session_reader.h"
#include "memory/import_progress.h"
#include "store/scopes.h"

namespace mos {
namespace {

// Hermes may say that a session has ended before it reports the last turn.
constexpr double lateTurnSeconds = 10;

QStringList keyOf(const SessionHeader &session)
{
    return {session.scope.profile, session.scope.user, session.name};
}

} // namespace

Learner::Learner(Store &store, JobQueue &jobs, const Indexes &indexes, CreativeKeeper &creative,
                 const Settings &settings, Clock clock, std::function<void()> changed)
    : m_store(store), m_jobs(jobs), m_index(indexes.keywords), m_creative(creative), m_settings(settings),
      m_clock(std::move(clock)), m_changed(std::move(changed)), m_model(store, indexes, settings, m_clock),
      m_watch([this](const CancellationToken &) { return watch(); })
{
    jobs.setHandler(job, [this](RunningJob &running) { return runRules(running); });
    jobs.setHandler(ModelReader::job, [this](RunningJob &running) {
        return !m_mayAskModel ? Result<>() : m_model.run(running, [this] {
            updateCreative();
            m_changed();
        });
    });
}

void Learner::start(bool mayAskModel)
{
    m_mayAskModel = mayAskModel;
    m_watch.start();
}

void Learner::noteTurn(Database &db, const SessionHeader &session, qint64 sessionId, bool urgent)
{
    std::unique_lock lock(m_mutex);
    const bool isLate = m_justEnded.take(keyOf(session)) > m_clock() - lateTurnSeconds;
    lock.unlock();
    setExtractionAuthor(db, sessionId, session.agent);
    postponeExtraction(db, sessionId, urgent || isLate ? 0 : m_clock(), m_settings.integer(setting::turnsAtOnce));
}

Result<bool> Learner::watch()
{
    const double before = quietBefore();
    const auto next = m_store.read([&](Database &db) { return nextQuietSince(db, before); });
    const Result<> queued = next ? queueWhatIsDue() : next.error();
    if (queued && *next)
        m_watch.pollAt(inSeconds(**next - quietBefore()));
    return queued ? Result(false) : queued.error();
}

Result<> Learner::noteEnd(const SessionHeader &session)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_justEnded.removeIf([&](const auto &entry) { return entry.value() < m_clock() - lateTurnSeconds; });
        m_justEnded.insert(keyOf(session), m_clock());
    }
    const auto hastened = m_store.write(Priority::Hook, [&](Database &db) {
        for (const qint64 id : sessionIdsNamed(db, visibleScopeIds(db, session.scope), session.name))
            hastenExtraction(db, id);
    });
    return hastened ? queueWhatIsDue() : hastened;
}

Result<> Learner::learnNow()
{
    const auto hastened = m_store.write(Priority::Hook, [&](Database &db) {
        hastenAllExtractions(db);
        retryUnusable(db);
        ModelTrouble().save(db);
    });
    return hastened ? queueWhatIsDue() : hastened;
}

// After an import, so that what was said first is learned first, and after an upgrade has indexed the known facts.
bool Learner::rulesAreDue(Database &db) const
{
    return anyExtractionDue(db, quietBefore()) && m_settings.flag(setting::extraction) &&
           metaValue(db, "recut_facts_through").value_or(0) == 0 && JobQueue::pending(db, importJob).empty() &&
           !JobQueue::hasFailedSince(db, job, m_clock() - secondsPerDay) && JobQueue::pending(db, job).empty();
}

// A job that is backing off is left to it, unless the settings have changed or the user has asked.
bool Learner::modelIsDue(Database &db) const
{
    if (!m_mayAskModel || !m_model.isDue(db))
        return false;
    const std::vector<Job> pending = JobQueue::pending(db, ModelReader::job);
    return pending.empty() || (pending.front().attempts > 0 && m_model.trouble(db).message.isEmpty());
}

Result<> Learner::queueWhatIsDue()
{
    const auto due = m_store.read([&](Database &db) { return rulesAreDue(db) || modelIsDue(db); });
    if (!due.valueOr(false))
        return due ? Result<>() : due.error();
    auto queued = m_store.write(Priority::Hook, [&](Database &db) {
        if (rulesAreDue(db))
            m_jobs.enqueue(db, job);
        if (modelIsDue(db))
            m_jobs.enqueue(db, ModelReader::job);
    });
    m_jobs.wake();
    return queued;
}

Result<> Learner::runRules(RunningJob &running)
{
    if (!m_settings.flag(setting::extraction))
        return {};
    auto learned = learnByRules(m_store, m_index, running, m_clock, {quietBefore(), m_model.isOn()}, m_changed);
    updateCreative();
    m_changed();
    return learned;
}

void Learner::updateCreative()
{
    const auto updated = m_creative.catchUp();
    const std::scoped_lock lock(m_mutex);
    m_creativeError = updated ? QString() : updated.error().message;
}

LearningStatus Learner::status(Database &db)
{
    using Mode = LearningStatus::Mode;
    LearningStatus status{.mode = m_settings.flag(setting::extraction) ? Mode::Rules : Mode::Off,
                          .isDue = rulesAreDue(db) || modelIsDue(db),
                          .unread = countUnreadMessages(db),
                          .lastSuccess = lastLearned(db),
                          .today = chatUsageOn(db, m_clock()),
                          .dailyTokens = m_settings.integer(setting::dailyTokens)};
    if (m_model.isOn()) {
        const ChatChoice choice = ChatChoice::from(m_settings);
        const auto complete = choice.check();
        status.mode = Mode::Model;
        status.model = choice.name();
        status.backlog = modelBacklog(db);
        status.error = complete ? m_model.trouble(db).message : complete.error().message;
        status.paused = !complete || m_model.isPaused(db);
    }
    const std::scoped_lock lock(m_mutex);
    status.creativeError = m_creativeError;
    return status;
}

} // namespace mos
