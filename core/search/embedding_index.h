#pragma once

#include "search/backend_feeder.h"
#include "search/embedding_queue.h"
#include "search/embedding_worker.h"
#include "search/passage_index.h"

namespace mos {

// A vector, and the passages of some partitions that come near it.
class QueryEmbedding
{
public:
    QueryEmbedding(std::shared_ptr<const Encoder> encoder, Vector vector, std::vector<Neighbour> nearest)
        : m_encoder(std::move(encoder)), m_vector(std::move(vector)), m_nearest(std::move(nearest))
    {}

    [[nodiscard]] const Calibration &calibration() const { return m_encoder->space().calibration; }
    [[nodiscard]] qint64 spaceId() const { return m_encoder->space().id; }
    [[nodiscard]] const Vector &vector() const { return m_vector; }
    [[nodiscard]] const std::vector<Neighbour> &nearest() const { return m_nearest; }

    // Of the passage with this rank, from 1. 0 if there are fewer.
    [[nodiscard]] float similarityAt(size_t rank) const;

    // By passage, on the calibration's scale. One that has no vector yet is left out.
    [[nodiscard]] std::unordered_map<qint64, float> similaritiesOf(Database &db, std::vector<qint64> passageIds) const;

private:
    std::shared_ptr<const Encoder> m_encoder;
    Vector m_vector;
    std::vector<Neighbour> m_nearest;
};

struct SentenceMeaning
{
    QueryEmbedding passages;   // that are like the sentence
    QueryEmbedding statements; // that bear on it
};

struct EmbeddingStatus
{
    enum class Trouble { None, Embedder, Slowness, Backend };

    bool off = false;
    bool usable = false;
    bool busy = false;
    bool loading = false; // it will be usable in a moment
    Trouble trouble = Trouble::None;
    QString reason{}; // why it is not usable, or not for every passage

    QString model{};
    QString replacedModel{}; // whose vectors are still being replaced
    QString backend{};
    int dimensions = 0;
    EmbeddingQueue::Counts passages{};
    qint64 downloadedBytes = 0;
    qint64 downloadBytes = 0; // 0 unless a model is missing
};

// Search by meaning: the embedder, the stored vectors and their back end as one. It follows the passages and the
// settings in the background. Thread-safe.
class EmbeddingIndex
{
public:
    struct Sentence
    {
        QString text;
        std::function<std::vector<LexicalQuery::Term>()> terms;
    };

    // Runs on the caller's thread while another embeds, and should end soon after it is told that that is over.
    using Meanwhile = std::function<void(const std::function<bool()> &isOver)>;

    struct Target
    {
        std::vector<Partition> partitions; // with none, nothing is searched
        size_t limit = 0;
    };

    // `changed` is called, from any thread, when status() has something new to say.
    EmbeddingIndex(Store &store, PassageIndex &passages, const Settings &settings, std::function<void()> changed);
    ~EmbeddingIndex();
    Q_DISABLE_COPY_MOVE(EmbeddingIndex)

    void start(bool mayDownload);
    void rebuild();
    void retryNow();
    // The settings may have changed.
    void poll();
    QStringList purgeServers() { return m_feeder.purgeServers(); }
    void waitUntilIdle(QDeadlineTimer deadline) const
    {
        m_worker.waitUntilIdle(deadline);
        m_feeder.waitUntilIdle(deadline);
    }

    // Read this before the database, so that work which it reports as done is in what is read.
    Result<EmbeddingStatus> status();

    // One for each sentence that there was time for. It waits no longer than the settings and `deadline` allow, and
    // an error says why search is by keyword alone.
    Result<std::vector<SentenceMeaning>> search(Database &db, const std::vector<Sentence> &sentences,
                                                const Target &passages, const Target &statements,
                                                QDeadlineTimer deadline, const Meanwhile &meanwhile = {});

    [[nodiscard]] bool usesServer() const;

    // Why search() would fail, without trying it.
    Result<> check();

private:
    [[nodiscard]] Result<> check(const EmbeddingWorker::State &worker, const BackendFeeder::State &feeder) const;
    [[nodiscard]] Result<> checkReady(const EmbeddingWorker::State &worker, const BackendFeeder::State &feeder) const;

    Store &m_store;
    const Settings &m_settings;
    std::function<void()> m_changed;
    bool m_started = false;
    bool m_mayDownload = false;
    BackendFeeder m_feeder;
    EmbeddingWorker m_worker;
};

} // namespace mos
