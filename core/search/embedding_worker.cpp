#include "search/embedding_worker.h"

#include "providers/model_download.h"
#include "search/embedding_queue.h"

namespace mos {
namespace {

constexpr int passagesPerBatch = 32;

constexpr qint64 maxSpeedCheckPauseMs = 120'000; // after that, the next prompt decides
constexpr int modelSwapsTaken = 2;               // in quick succession, before they are taken for a fault
constexpr qint64 quickSuccessionMs = 600'000;

bool isSlowness(const std::optional<Error> &failure)
{
    return failure && failure->code == ErrorCode::TimedOut;
}

Error tooSlow(const QString &model, int waitMs)
{
    return {ErrorCode::TimedOut,
            QObject::tr("%1 took longer than the %2 ms that a prompt waits.").arg(model, QString::number(waitMs))};
}

} // namespace

EmbeddingWorker::EmbeddingWorker(Store &store, const Settings &settings, std::function<void()> changed)
    : m_store(store), m_settings(settings), m_changed(std::move(changed)),
      m_task([this](const CancellationToken &cancellation) { return step(cancellation); })
{}

void EmbeddingWorker::start(bool mayDownload)
{
    m_mayDownload = mayDownload;
    m_choice.emplace();
    followSettings();
    m_task.start();
}

void EmbeddingWorker::reopen()
{
    if (const std::scoped_lock lock(m_mutex); m_choice)
        m_choice.emplace();
    followSettings();
}

// Whoever first sees a change calls off the work in hand. That is done under the lock, so a step that has not been
// called off may write to the state.
void EmbeddingWorker::followSettings()
{
    std::shared_ptr<Encoder> old; // freed outside the lock
    const std::scoped_lock lock(m_mutex);
    const EmbedderChoice choice = EmbedderChoice::from(m_settings);
    m_state.off = choice.isNone();
    if (!m_choice || (choice == m_choice && !(m_state.encoder && m_state.encoder->isStale())))
        return;
    const bool swapped = std::exchange(m_choice, choice) == choice;
    old = std::exchange(m_state, {.off = choice.isNone(), .missing = choice.missingModel()}).encoder;
    m_pausedUntil = {};
    // A router that spreads requests over two models would have everything embedded again without end, at a price.
    m_recentSwaps = !swapped ? 0 : (m_swapsForgiven.hasExpired() ? 0 : m_recentSwaps) + 1;
    if (m_recentSwaps > modelSwapsTaken) {
        m_pausedUntil.setRemainingTime(std::chrono::seconds(1 << std::min(m_recentSwaps, 12)));
        m_state.failure = {ErrorCode::Unavailable,
                           QObject::tr("Different models keep answering as %1.").arg(old->space().model)};
    }
    m_swapsForgiven =
        m_pausedUntil.hasExpired() ? QDeadlineTimer(quickSuccessionMs) : m_pausedUntil + quickSuccessionMs;
    m_task.restart();
}

EmbeddingWorker::State EmbeddingWorker::state()
{
    followSettings();
    const std::scoped_lock lock(m_mutex);
    State state = m_state;
    state.busy = !state.off && (m_state.busy || m_task.isBusy());
    return state;
}

void EmbeddingWorker::setFailure(std::optional<Error> failure, const CancellationToken &cancellation)
{
    {
        const std::scoped_lock lock(m_mutex);
        if (cancellation.isCancelled())
            return;
        m_state.busy = m_state.busy && !failure;
        if (failure && failure->retryAfterSeconds > 0)
            m_pausedUntil.setRemainingTime(static_cast<qint64>(failure->retryAfterSeconds * 1000));
        if (std::exchange(m_state.failure, failure).has_value() == failure.has_value())
            return;
    }
    m_changed();
}

Result<std::vector<Vector>> EmbeddingWorker::encodeQueries(Encoder &encoder, const QStringList &texts,
                                                           const CancellationToken &cancellation)
{
    if (const std::scoped_lock lock(m_mutex); m_state.failure && !m_pausedUntil.hasExpired())
        return *m_state.failure;
    const int waitMs = m_settings.integer(setting::meaningWait);
    const bool hurried = cancellation.deadline.remainingTime() < waitMs / 2;
    auto vectors = encoder.encode(texts, Purpose::Query, cancellation);
    if (vectors ? vectors->front().empty() && cancellation.deadline.hasExpired() : isSlowness(vectors.error())) {
        if (hurried) // no fault of the embedder's
            return Error{ErrorCode::TimedOut, QObject::tr("The prompt's deadline left no time for meaning.")};
        vectors = tooSlow(encoder.space().model, waitMs);
    }
    followSettings();
    const CancellationToken whileCurrent{.shouldStop = [&] { return m_state.encoder.get() != &encoder; }};
    setFailure(vectors ? std::nullopt : std::optional(vectors.error()), whileCurrent);
    if (vectors)
        m_task.retryNow();
    else
        m_task.poll(); // to learn when it is back
    return vectors;
}

Result<bool> EmbeddingWorker::step(const CancellationToken &cancellation)
{
    const State now = state();
    std::unique_lock lock(m_mutex);
    m_state.busy = false; // the loop knows, now that a step has ended
    const EmbedderChoice choice = *m_choice;
    const double pauseSeconds = static_cast<double>(m_pausedUntil.remainingTime()) / 1000;
    lock.unlock();
    if (now.off || cancellation.isCancelled())
        return false;
    if (now.failure && pauseSeconds > 0) // the pause began outside this loop
        return Error{now.failure->code, now.failure->message, pauseSeconds};

    if (!now.failure) {
        m_speedCheckPauseMs = 0;
        m_nextSpeedCheck = {};
    }
    auto more = now.encoder ? embedSome(*now.encoder, cancellation) : open(choice, cancellation);
    if (now.encoder && now.failure && more && !*more) {
        if (const auto checked = checkOnFailure(*now.encoder, cancellation); !checked)
            more = checked.error();
    }
    followSettings();
    if (!more)
        setFailure(more.error(), cancellation);
    if (isSlowness(state().failure))
        m_task.pollAt(m_nextSpeedCheck);
    return more;
}

Result<bool> EmbeddingWorker::open(const EmbedderChoice &choice, const CancellationToken &cancellation)
{
    const auto update = [&](const std::function<void()> &edit) {
        if (const std::scoped_lock lock(m_mutex); !cancellation.isCancelled())
            edit();
    };
    const CatalogModel *missing = choice.missingModel();
    update([&] { m_state.missing = missing; });
    if (missing && !m_mayDownload)
        return false;
    if (missing) {
        const std::function<void(qint64)> report = [&, first = true](qint64 bytes) mutable {
            update([&] {
                if (!std::exchange(first, false) && bytes > m_state.downloadedBytes) { // a retry has got going
                    m_state.failure.reset();
                    m_state.busy = true;
                }
                m_state.downloadedBytes = bytes;
            });
        };
        if (const auto got = download(*missing, report, cancellation); !got) {
            Error failure = got.error();
            failure.message = QObject::tr("%1 could not be downloaded.").arg(missing->name()) + ' ' + failure.message;
            return failure;
        }
        update([&] { m_state.missing = nullptr; });
    }
    auto embedder = choice.open();
    const auto encoder = embedder ? Encoder::open(m_store, std::move(*embedder), cancellation) : embedder.error();
    if (!encoder)
        return encoder.error();
    update([&] { m_state = {.busy = true, .encoder = *encoder}; });
    m_changed();
    return true;
}

Result<bool> EmbeddingWorker::embedSome(Encoder &encoder, const CancellationToken &cancellation)
{
    const qint64 space = encoder.space().id;
    auto behind = m_store.read([&](Database &db) { return EmbeddingQueue(db, space).isBehind(); });
    if (behind.valueOr(false))
        behind = m_store.write(Priority::Bulk, [&](Database &db) { return EmbeddingQueue(db, space).catchUpSome(); });
    if (behind.valueOr(true))
        return behind;
    const auto batch = m_store.read([&](Database &db) { return EmbeddingQueue(db, space).next(passagesPerBatch); });
    if (!batch || batch->empty())
        return batch ? Result<bool>(false) : batch.error();

    QStringList texts;
    for (const Passage &passage : *batch)
        texts << passage.text;
    texts.removeDuplicates();
    const auto vectors = encoder.encode(texts, Purpose::Passage, cancellation);
    if (!vectors)
        return vectors.error();
    const auto stored = m_store.write(Priority::Bulk, [&](Database &db) {
        for (const Passage &passage : *batch) {
            const Vector &vector = (*vectors)[static_cast<size_t>(texts.indexOf(passage.text))];
            if (!vector.empty())
                storeVector(db, space, passage.id, Quantised::of(vector));
            EmbeddingQueue(db, space).finish(passage, vector.empty());
        }
    });
    if (!stored)
        return stored.error();
    if (!isSlowness(state().failure))
        setFailure(std::nullopt, cancellation);
    m_changed();
    return true;
}

// With nothing to embed, only a trial can show that the embedder is back. It waits as long as it takes, since Ollama
// gives up loading a model when the caller leaves. Slowness is no error here: passages must still be embedded.
Result<> EmbeddingWorker::checkOnFailure(Encoder &encoder, const CancellationToken &cancellation)
{
    if (isSlowness(state().failure) && !m_nextSpeedCheck.hasExpired())
        return {};
    const int waitMs = m_settings.integer(setting::meaningWait);
    const QDeadlineTimer inTime(waitMs);
    if (const auto vectors = encoder.encode({"hello"}, Purpose::Query, cancellation); !vectors)
        return vectors.error();
    const bool slow = inTime.hasExpired();
    m_speedCheckPauseMs = (2 * m_speedCheckPauseMs) + 1000;
    m_nextSpeedCheck.setRemainingTime(m_speedCheckPauseMs <= maxSpeedCheckPauseMs ? m_speedCheckPauseMs : -1);
    setFailure(slow ? std::optional(tooSlow(encoder.space().model, waitMs)) : std::nullopt, cancellation);
    return {};
}

} // namespace mos
