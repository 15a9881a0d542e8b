#include "search/qdrant_backend.h"

#include "search/passage_table.h"

#include <QRandomGenerator>

#include <algorithm>

namespace mos {
namespace {

constexpr size_t valuesPerUpsert = 100'000; // about a megabyte of JSON
constexpr int everything = -1;

struct Collection
{
    QString name;
    QString url;
    qint64 copiedThrough = 0;
};

std::vector<Collection> collectionsWhere(Database &db, const std::string &condition)
{
    std::vector<Collection> collections;
    for (Rows rows = db.query("SELECT name, url, copied_through FROM qdrant_collections WHERE " + condition);
         rows.next();)
        collections.push_back({rows.text(0), rows.text(1), rows.integer(2)});
    return collections;
}

QdrantAddress addressOf(const Collection &collection, const std::vector<QdrantAddress> &known)
{
    const auto found = std::ranges::find(known, collection.url, &QdrantAddress::url);
    return found != known.end() ? *found : QdrantAddress{collection.url, {}};
}

class QdrantBackend : public VectorBackend
{
public:
    QdrantBackend(Store &store, const QdrantAddress &address, VectorSpace space)
        : m_store(store), m_url(address.url), m_server(address), m_space(std::move(space))
    {}

    // The row comes before the collection, so that none is ever left behind unknown.
    Result<qint64> open(const CancellationToken &cancellation) override
    {
        const auto version = m_server.version(cancellation);
        const auto collection =
            version ? m_store.write(Priority::Bulk, [&](Database &db) { return findOrAddRow(db); }) : version.error();
        const auto present = collection ? m_server.exists(collection->name, cancellation) : collection.error();
        if (!present)
            return present.error();
        if (m_name.isEmpty())
            m_name = collection->name;
        if (*present && collection->copiedThrough > 0)
            return collection->copiedThrough;
        Result<> made = setCopiedThrough(0);
        if (made && *present)
            made = m_server.drop(m_name, cancellation);
        if (made)
            made = m_server.create(m_name, m_space.calibration.dimensions(), cancellation);
        return made ? Result<qint64>(0) : made.error();
    }

    [[nodiscard]] int batchSize() const override
    {
        return static_cast<int>(std::min<size_t>(valuesPerUpsert / m_space.calibration.dimensions(), 256));
    }

    Result<> add(const std::vector<StoredVector> &vectors, const CancellationToken &cancellation) override
    {
        const auto points = m_store.read([&](Database &db) {
            std::vector<QdrantServer::Point> list;
            for (const StoredVector &stored : vectors) {
                if (const auto passage = findPassage(db, stored.passageId))
                    list.push_back({stored, PassageTerms(*passage)});
            }
            return list;
        });
        if (!points)
            return points.error();
        const auto sent = points->empty() ? Result<>() : m_server.upsert(m_name, *points, cancellation);
        return sent ? setCopiedThrough(vectors.back().id) : sent;
    }

    Result<> remove(const std::vector<StoredVector> &vectors, const CancellationToken &cancellation) override
    {
        return m_server.remove(m_name, vectors, cancellation);
    }

    // Either side may have been restored from a backup.
    Result<> verify(const CancellationToken &cancellation) override
    {
        const auto there = m_server.count(m_name, cancellation);
        const auto differs = !there ? there.error() : m_store.read([&](Database &db) {
            const qint64 through = findOrAddRow(db).copiedThrough;
            const auto newer =
                db.integer("SELECT count(*) FROM vectors WHERE id > ? AND space = ?", through, m_space.id);
            return removedVectors(db, 1).empty() && countVectors(db, m_space.id) - newer.value_or(0) != *there;
        });
        if (!differs || !*differs)
            return differs ? Result<>() : differs.error();
        if (auto reset = setCopiedThrough(0); !reset)
            return reset;
        return Error{
            ErrorCode::Unavailable,
            QObject::tr("The collection on %1 does not match the memory, and is being made again.").arg(m_url)};
    }

    // The server names the passages. Their cosines, and whether they are still there and in scope, come from here.
    Result<std::vector<Neighbour>> search(Database &db, const VectorQuery &query,
                                          const CancellationToken &cancellation) override
    {
        const auto ids = query.partitions.empty() ? std::vector<qint64>() : m_server.query(m_name, query, cancellation);
        if (!ids)
            return ids.error();
        std::vector<Neighbour> neighbours;
        for (const qint64 id : *ids) {
            const auto stored = findVector(db, m_space.id, id);
            if (stored && std::ranges::count(query.partitions, stored->partition) > 0)
                neighbours.push_back({id, stored->vector.cosine(query.vector)});
        }
        keepNearest(neighbours, neighbours.size());
        return neighbours;
    }

private:
    Collection findOrAddRow(Database &db) const
    {
        if (const auto used = collectionsWhere(db, "epoch IS NOT NULL"); !used.empty())
            return used.front();
        const QString name = "memory_os_" + QString::number(QRandomGenerator::system()->generate64(), 16);
        db.run("INSERT INTO qdrant_collections VALUES (?, ?, ?, 0)", name, m_url, m_space.epoch);
        return {name, m_url};
    }

    Result<> setCopiedThrough(qint64 id)
    {
        return m_store.write(Priority::Bulk, [&](Database &db) {
            db.run("UPDATE qdrant_collections SET copied_through = ? WHERE name = ?", id, m_name);
        });
    }

    Store &m_store;
    QString m_url;
    QdrantServer m_server;
    VectorSpace m_space;
    QString m_name; // set once, before any search
};

} // namespace

std::unique_ptr<VectorBackend> makeQdrantBackend(Store &store, const QdrantAddress &address, VectorSpace space)
{
    return std::make_unique<QdrantBackend>(store, address, std::move(space));
}

void retireCollections(Database &db, const QString &keptUrl, qint64 keptEpoch)
{
    db.run("UPDATE qdrant_collections SET epoch = NULL WHERE url IS NOT ? OR epoch != ?", keptUrl, keptEpoch);
}

Result<QStringList> dropRetiredCollections(Store &store, const std::vector<QdrantAddress> &known,
                                           const CancellationToken &cancellation)
{
    const auto retired = store.read([](Database &db) { return collectionsWhere(db, "epoch IS NULL"); });
    if (!retired)
        return retired.error();
    QStringList failed;
    for (const Collection &collection : *retired) {
        const auto dropRow = [&](Database &db) {
            db.run("DELETE FROM qdrant_collections WHERE name = ?", collection.name);
        };
        if (!QdrantServer(addressOf(collection, known)).drop(collection.name, cancellation) ||
            !store.write(Priority::Bulk, dropRow))
            failed << collection.url;
    }
    return failed;
}

Result<QStringList> sendRemovals(Store &store, const std::vector<QdrantAddress> &known,
                                 const CancellationToken &cancellation)
{
    const auto owed = store.read([](Database &db) {
        return std::pair(collectionsWhere(db, "epoch IS NOT NULL"), removedVectors(db, everything));
    });
    if (!owed)
        return owed.error();
    const auto &[collections, removed] = *owed;
    QStringList failed;
    for (const Collection &collection : collections) {
        if (!removed.empty() &&
            !QdrantServer(addressOf(collection, known)).remove(collection.name, removed, cancellation))
            failed << collection.url;
    }
    return failed;
}

} // namespace mos
