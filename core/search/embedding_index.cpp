#include "search/embedding_index.h"

#include <QScopeGuard>
#include <QtConcurrentRun>

#include <algorithm>

namespace mos {
namespace {

constexpr float typicalMatch = 1;

// If no pool thread has started the task by the time that it is needed, this thread runs it.
template <typename Task>
std::invoke_result_t<Task> runBeside(const Task &task, const EmbeddingIndex::Meanwhile &meanwhile)
{
    std::optional<std::invoke_result_t<Task>> result;
    QFuture<void> done = QtConcurrent::run([&] { result.emplace(task()); });
    {
        const auto join = qScopeGuard([&] { done.waitForFinished(); });
        meanwhile([&] { return done.isFinished(); });
    }
    return std::move(*result);
}

Error notYet(const QString &reason)
{
    return {ErrorCode::Unavailable, reason};
}

QString replacedModel(Database &db, const VectorSpace &space)
{
    return db.texts("SELECT model FROM vector_spaces WHERE id != ? AND vectors > 0 ORDER BY epoch DESC", space.id)
        .value(0);
}

// "Can you suggest some?" takes its subject from the rest of the prompt.
Vector inContext(const std::vector<Vector> &sentences, size_t meant)
{
    const float share = 0.6F / static_cast<float>(std::max<size_t>(sentences.size() - 1, 1));
    Vector sum = sentences[meant];
    for (size_t other = 0; other < sentences.size(); ++other) {
        if (other != meant && !sentences[other].empty())
            std::ranges::transform(sum, sentences[other], sum.begin(),
                                   [share](float a, float b) { return a + (share * b); });
    }
    normalise(sum);
    return sum;
}

QString progressOf(const EmbeddingStatus &status)
{
    const auto &[embedded, waiting, refused] = status.passages;
    if (waiting == 0)
        return {};
    QString done = QObject::tr("%L1 of %L2 passages have a vector; the others are found by keyword.")
                       .arg(embedded)
                       .arg(embedded + waiting + refused);
    if (status.replacedModel.isEmpty())
        return done;
    return (status.replacedModel == status.model
                ? QObject::tr("Another model now answers as %1.").arg(status.model)
                : QObject::tr("The model has changed from %1 to %2.").arg(status.replacedModel, status.model)) +
           ' ' + done;
}

} // namespace

float QueryEmbedding::similarityAt(size_t rank) const
{
    return rank > m_nearest.size() ? 0 : calibration().similarity(m_nearest[rank - 1].cosine);
}

std::unordered_map<qint64, float> QueryEmbedding::similaritiesOf(Database &db, std::vector<qint64> passageIds) const
{
    std::unordered_map<qint64, float> similarities;
    for (const Neighbour &near : m_nearest)
        similarities.emplace(near.passageId, calibration().similarity(near.cosine));
    std::erase_if(passageIds, [&](qint64 id) { return similarities.contains(id); });
    std::ranges::sort(passageIds);
    passageIds.erase(std::unique(passageIds.begin(), passageIds.end()), passageIds.end());
    for (const auto &[id, vector] : vectorsStandingFor(db, spaceId(), passageIds))
        similarities.emplace(id, calibration().similarity(vector.cosine(m_vector)));
    return similarities;
}

EmbeddingIndex::EmbeddingIndex(Store &store, PassageIndex &passages, const Settings &settings,
                               std::function<void()> changed)
    : m_store(store), m_settings(settings), m_changed(std::move(changed)), m_feeder(store, settings, m_changed),
      m_worker(store, settings, [this] {
          m_feeder.wake();
          m_changed();
      })
{
    passages.setListener([this](const PassageBatch &batch) {
        if (!m_started || m_settings.text(setting::embeddingProvider) == u"none")
            return;
        m_worker.wake();
        if (!std::ranges::all_of(batch.changes(), &PassageBatch::Change::added))
            m_feeder.wake();
    });
}

EmbeddingIndex::~EmbeddingIndex()
{
    m_worker.stop();
    m_feeder.stop();
}

void EmbeddingIndex::start(bool mayDownload)
{
    m_started = true;
    m_mayDownload = mayDownload;
    m_feeder.start();
    m_worker.start(mayDownload);
}

void EmbeddingIndex::rebuild()
{
    m_worker.reopen();
    m_feeder.rebuild();
}

void EmbeddingIndex::retryNow()
{
    m_worker.retryNow();
    m_feeder.retryNow();
}

void EmbeddingIndex::poll()
{
    m_worker.poll();
    m_feeder.poll();
}

Result<> EmbeddingIndex::checkReady(const EmbeddingWorker::State &worker, const BackendFeeder::State &feeder) const
{
    if (worker.off)
        return notYet(QObject::tr("Recall by meaning is off: embedding.provider is none."));
    if (!m_started)
        return notYet(QObject::tr("This host has not loaded the embedding model."));
    if (!worker.encoder && worker.failure)
        return *worker.failure;
    if (worker.missing && !m_mayDownload)
        return notYet(QObject::tr("%1 will be downloaded when the window or `memoryctl serve` runs.")
                          .arg(worker.missing->name()));
    if (worker.missing) {
        return notYet(QObject::tr("%1 is being downloaded: %L2 of %L3 MB.")
                          .arg(worker.missing->name())
                          .arg(worker.downloadedBytes / 1'000'000)
                          .arg(worker.missing->size() / 1'000'000));
    }
    if (!worker.encoder)
        return notYet(QObject::tr("The embedding model is loading."));
    if (feeder.backend && feeder.epoch == worker.encoder->space().epoch)
        return {};
    return feeder.failure.value_or(notYet(m_settings.text(setting::vectorBackend) == u"qdrant"
                                              ? QObject::tr("The vectors are being copied to Qdrant.")
                                              : QObject::tr("The vectors are loading.")));
}

bool EmbeddingIndex::usesServer() const
{
    return m_settings.text(setting::embeddingProvider) != u"builtin" ||
           m_settings.text(setting::vectorBackend) == u"qdrant";
}

Result<> EmbeddingIndex::check()
{
    return check(m_worker.state(), m_feeder.state());
}

Result<> EmbeddingIndex::check(const EmbeddingWorker::State &worker, const BackendFeeder::State &feeder) const
{
    if (auto ready = checkReady(worker, feeder); !ready)
        return ready;
    const auto &failure = worker.failure ? worker.failure : feeder.failure;
    return failure ? Result<>(*failure) : Result<>();
}

Result<EmbeddingStatus> EmbeddingIndex::status()
{
    using Trouble = EmbeddingStatus::Trouble;
    // In this order: the worker wakes the feeder before it rests.
    const EmbeddingWorker::State worker = m_worker.state();
    const BackendFeeder::State feeder = m_feeder.state();
    const Result<> usable = check(worker, feeder);
    EmbeddingStatus status{.off = worker.off, .usable = bool(usable), .busy = worker.busy || feeder.busy};
    status.loading = status.busy && !status.usable && !worker.missing;
    status.backend = m_settings.text(setting::vectorBackend);
    if (!usable)
        status.reason = usable.error().message;
    if (worker.failure)
        status.trouble =
            worker.encoder && worker.failure->code == ErrorCode::TimedOut ? Trouble::Slowness : Trouble::Embedder;
    else if (feeder.failure && worker.encoder)
        status.trouble = Trouble::Backend;
    if (worker.missing) {
        status.model = worker.missing->name();
        status.downloadedBytes = worker.downloadedBytes;
        status.downloadBytes = worker.missing->size();
    }
    if (worker.off)
        return status;
    return m_store.read([&](Database &db) {
        // With no embedder to ask, the model is taken to be the last one.
        const VectorSpace space = worker.encoder   ? worker.encoder->space()
                                  : worker.missing ? VectorSpace{0, 0, status.model, {}}
                                                   : currentSpace(db).value_or(VectorSpace());
        status.model = space.model;
        status.dimensions = static_cast<int>(space.calibration.dimensions());
        status.passages = EmbeddingQueue(db, space.id).counts();
        if (status.passages.waiting > 0)
            status.replacedModel = replacedModel(db, space);
        if (usable)
            status.reason = progressOf(status);
        return status;
    });
}

Result<std::vector<SentenceMeaning>> EmbeddingIndex::search(Database &db, const std::vector<Sentence> &sentences,
                                                            const Target &passages, const Target &statements,
                                                            QDeadlineTimer deadline, const Meanwhile &meanwhile)
{
    const EmbeddingWorker::State worker = m_worker.state();
    const BackendFeeder::State feeder = m_feeder.state();
    if (const auto ready = checkReady(worker, feeder); !ready)
        return ready.error();
    const int waitMs = m_settings.integer(setting::meaningWait);
    const CancellationToken cancellation = CancellationToken{deadline}.atMost(waitMs);
    QStringList texts;
    for (const Sentence &sentence : sentences)
        texts << sentence.text;
    const auto encode = [&] { return m_worker.encodeQueries(*worker.encoder, texts, cancellation); };
    auto vectors = meanwhile ? runBeside(encode, meanwhile) : encode();
    if (!vectors)
        return vectors.error();

    if (vectors->front().empty())
        return invalidInput(QObject::tr("The embedding model refused this prompt."));

    const auto find = [&](Vector vector, const Sentence &sentence, const Target &target,
                          float minSimilarity = std::numeric_limits<float>::lowest()) -> Result<QueryEmbedding> {
        VectorQuery query{std::move(vector), sentence.terms, target.partitions, target.limit};
        auto nearest =
            target.partitions.empty() ? std::vector<Neighbour>() : feeder.backend->search(db, query, cancellation);
        if (!nearest)
            return nearest.error();
        std::erase_if(*nearest, [&](const Neighbour &each) {
            return worker.encoder->space().calibration.similarity(each.cosine) < minSimilarity;
        });
        return QueryEmbedding(worker.encoder, std::move(query.vector), std::move(*nearest));
    };
    std::vector<SentenceMeaning> embeddings;
    for (size_t next = 0; next < sentences.size() && !(*vectors)[next].empty(); ++next) {
        const Vector &vector = (*vectors)[next];
        const bool hurried = cancellation.deadline.remainingTime() < waitMs / 2;
        auto alike = find(vector, sentences[next], passages);
        const Association &association = worker.encoder->association();
        const Vector moved = association.apply(inContext(*vectors, next));
        // With no map for this model, a statement that is only somewhat near is near by chance.
        auto bearing = !alike                  ? alike
                       : !association.exists() ? find(moved, sentences[next], statements, typicalMatch)
                                               : find(moved, sentences[next], statements);
        const bool late = !bearing && bearing.error().code == ErrorCode::TimedOut;
        if (late && next > 0)
            break;
        if (!late || !hurried)
            m_feeder.report(*feeder.backend, bearing ? std::nullopt : std::optional(bearing.error()));
        if (!bearing)
            return bearing.error();
        embeddings.push_back({std::move(*alike), std::move(*bearing)});
    }
    return embeddings;
}

} // namespace mos
