#include "search/backend_feeder.h"

#include "search/qdrant_backend.h"

namespace mos {
namespace {

constexpr int removalsPerStep = 1000;

constexpr qint64 cleanUpTimeoutMs = 3000; // for a server that may be gone for good
constexpr qint64 cleanUpPauseMs = 60'000;

} // namespace

BackendFeeder::BackendFeeder(Store &store, const Settings &settings, std::function<void()> changed)
    : m_store(store), m_settings(settings), m_changed(std::move(changed)),
      m_task([this](const CancellationToken &cancellation) { return step(cancellation); })
{}

void BackendFeeder::start()
{
    m_choice.emplace();
    followSettings();
    m_task.start();
}

void BackendFeeder::rebuild()
{
    const std::scoped_lock lock(m_mutex);
    m_rebuilding = m_choice.has_value();
    if (m_rebuilding)
        m_task.restart();
}

void BackendFeeder::followSettings()
{
    const std::scoped_lock lock(m_mutex);
    Choice choice;
    if (m_settings.text(setting::embeddingProvider) != u"none")
        choice.backend = m_settings.text(setting::vectorBackend);
    if (choice.backend == u"qdrant")
        choice.address = QdrantAddress::from(m_settings);
    if (!m_choice || choice == m_choice)
        return;
    m_choice = choice;
    m_state = {};
    m_task.restart();
}

BackendFeeder::State BackendFeeder::state()
{
    followSettings();
    const std::scoped_lock lock(m_mutex);
    State state = m_state;
    state.busy = m_state.busy || (m_task.isBusy() && (!state.failure || m_rebuilding));
    return state;
}

void BackendFeeder::report(const VectorBackend &backend, const std::optional<Error> &failure)
{
    std::unique_lock lock(m_mutex);
    if (m_state.backend.get() != &backend)
        return;
    if (!failure) {
        m_task.retryNow();
    } else if (!std::exchange(m_state.failure, failure)) {
        m_task.wake();
        lock.unlock();
        m_changed();
    }
}

std::vector<QdrantAddress> BackendFeeder::knownAddresses()
{
    const std::scoped_lock lock(m_mutex);
    std::vector<QdrantAddress> known = m_provenAddresses;
    known.push_back(QdrantAddress::from(m_settings));
    return known;
}

QStringList BackendFeeder::purgeServers()
{
    const auto cancellation = [] { return CancellationToken().atMost(cleanUpTimeoutMs); };
    return sendRemovals(m_store, knownAddresses(), cancellation()).valueOr({}) +
           dropRetiredCollections(m_store, knownAddresses(), cancellation()).valueOr({});
}

Result<bool> BackendFeeder::step(const CancellationToken &cancellation)
{
    const bool failedBefore = state().failure.has_value();
    const auto replaced = replaceFeed(cancellation);
    if (replaced && failedBefore && m_feed->verified) {
        m_feed->through.reset();
        m_feed->verified = false;
    }
    auto more = replaced ? feedSome(cancellation) : replaced.error();
    if (!more && m_feed) {
        m_feed->through.reset();
        m_feed->verified = false;
    }
    if (!more.valueOr(false) && m_nextCleanUp.hasExpired()) {
        std::ignore = dropRetiredCollections(m_store, knownAddresses(), cancellation.atMost(cleanUpTimeoutMs));
        m_nextCleanUp.setRemainingTime(cancellation.isCancelled() ? 0 : cleanUpPauseMs);
    }

    std::unique_lock lock(m_mutex);
    if (cancellation.isCancelled())
        return more;
    const State before = m_state;
    m_state.busy = m_state.busy && more.valueOr(false);
    if (!more)
        m_state.failure = more.error();
    else if (!*more && (failedBefore || !m_state.failure)) // or a search has failed since this step began
        m_state = {.backend = m_feed->backend, .epoch = m_feed->epoch};
    const bool changed = before.backend != m_state.backend || before.failure.has_value() != m_state.failure.has_value();
    lock.unlock();
    if (changed)
        m_changed();
    return more;
}

Result<> BackendFeeder::replaceFeed(const CancellationToken &cancellation)
{
    const auto epoch = m_store.read(currentEpoch);
    if (!epoch)
        return epoch.error();
    std::unique_lock lock(m_mutex);
    const Choice choice = *m_choice;
    const bool rebuilding = m_rebuilding;
    if (m_feed && m_feed->choice == choice && m_feed->epoch == *epoch && !rebuilding)
        return {};
    m_state = {};
    lock.unlock();

    m_feed.reset();
    const auto space = m_store.write(Priority::Bulk, [&](Database &db) {
        retireCollections(db, choice.address.url, rebuilding ? 0 : currentEpoch(db));
        return currentSpace(db).value_or(VectorSpace());
    });
    if (!space || cancellation.isCancelled())
        return space ? interrupted() : space.error();
    m_feed = Feed{choice, space->epoch, space->id};
    if (space->id != 0 && choice.backend == u"qdrant")
        m_feed->backend = makeQdrantBackend(m_store, choice.address, *space);
    else if (space->id != 0 && !choice.backend.isEmpty())
        m_feed->backend = makeEmbeddedBackend(space->calibration.dimensions());
    m_nextCleanUp = {};
    lock.lock();
    m_rebuilding = m_rebuilding && !rebuilding;
    return {};
}

// Removals go first. One that overtakes its own vector finds nothing to remove, and the vector is then no longer read.
Result<bool> BackendFeeder::feedSome(const CancellationToken &cancellation)
{
    Feed &feed = *m_feed;
    if (feed.backend && !feed.through) {
        const auto opened = feed.backend->open(cancellation);
        if (!opened)
            return opened.error();
        feed.through = *opened;
        const std::scoped_lock lock(m_mutex);
        std::erase(m_provenAddresses, feed.choice.address);
        m_provenAddresses.insert(m_provenAddresses.begin(), feed.choice.address);
        m_state.busy = !cancellation.isCancelled();
        if (*opened == 0 && m_state.backend) // it was lost, and must not be searched as if it were whole
            m_state = {.busy = m_state.busy};
    }
    const auto removed = m_store.read([](Database &db) { return removedVectors(db, removalsPerStep); });
    if (!removed)
        return removed.error();
    if (!removed->empty()) {
        auto done = feed.backend ? feed.backend->remove(*removed, cancellation) : Result<>();
        if (done)
            done = m_store.write(Priority::Bulk, [&](Database &db) { clearRemoved(db, *removed); });
        return done ? Result<bool>(true) : done.error();
    }
    if (!feed.backend)
        return false;

    const auto added = m_store.read(
        [&](Database &db) { return vectorsAfter(db, feed.spaceId, *feed.through, feed.backend->batchSize()); });
    if (!added)
        return added.error();
    if (!added->empty()) {
        if (const auto done = feed.backend->add(*added, cancellation); !done)
            return done.error();
        feed.through = added->back().id;
    }
    if (std::ssize(*added) == feed.backend->batchSize())
        return true;
    if (const auto verified = feed.verified ? Result<>() : feed.backend->verify(cancellation); !verified)
        return verified.error();
    feed.verified = true;
    return false;
}

} // namespace mos
