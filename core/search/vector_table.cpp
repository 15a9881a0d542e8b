#include "search/vector_table.h"

#include "search/embedding_queue.h"

#include <QJsonDocument>

namespace mos {
namespace {

const std::string selectSpaces = "SELECT id, epoch, model, calibration FROM vector_spaces ";
const std::string selectVectors = "SELECT id, passage_id, shelf, scale, code FROM vectors ";

VectorSpace readSpace(const Rows &row)
{
    return {row.integer(0), row.integer(1), row.text(2),
            Calibration::fromJson(QJsonDocument::fromJson(row.bytes(3)).object())};
}

StoredVector readVector(const Rows &row)
{
    return {row.integer(0), row.integer(1), row.integer(2), {static_cast<float>(row.real(3)), row.bytes(4)}};
}

} // namespace

std::optional<VectorSpace> currentSpace(Database &db)
{
    Rows rows = db.query(selectSpaces + "WHERE epoch = ?", currentEpoch(db));
    return rows.next() ? std::optional(readSpace(rows)) : std::nullopt;
}

qint64 currentEpoch(Database &db)
{
    return db.integer("SELECT max(epoch) FROM vector_spaces").value_or(0);
}

std::optional<VectorSpace> findSpace(Database &db, const QString &model, const Vector &fingerprint)
{
    for (Rows rows = db.query(selectSpaces + "WHERE model = ? ORDER BY epoch DESC", model); rows.next();) {
        if (VectorSpace space = readSpace(rows); space.calibration.isSameModel(fingerprint))
            return space;
    }
    return std::nullopt;
}

void useSpace(Database &db, VectorSpace &space)
{
    const qint64 epoch = currentEpoch(db);
    if (space.id != 0 && space.epoch == epoch)
        return;
    space.epoch = epoch + 1;
    if (space.id == 0) {
        const QByteArray json = QJsonDocument(space.calibration.toJson()).toJson(QJsonDocument::Compact);
        space.id = db.insert("INSERT INTO vector_spaces (model, epoch, calibration) VALUES (?, ?, ?)", space.model,
                             space.epoch, json.toStdString());
    } else {
        db.run("UPDATE vector_spaces SET epoch = ? WHERE id = ?", space.epoch, space.id);
    }
    db.run("DELETE FROM vector_spaces WHERE vectors = 0 AND id != ?", space.id);
    EmbeddingQueue(db, space.id).startOver();
}

void storeVector(Database &db, qint64 spaceId, qint64 passageId, const Quantised &vector)
{
    db.run("DELETE FROM vectors WHERE passage_id = ?", passageId);
    db.run("INSERT INTO vectors (passage_id, shelf, space, scale, code) SELECT id, shelf, ?, ?, ? FROM passages "
           "WHERE id = ?",
           spaceId, static_cast<double>(vector.scale), vector.code, passageId);
}

std::optional<StoredVector> findVector(Database &db, qint64 spaceId, qint64 passageId)
{
    static const std::string sql = selectVectors + "WHERE passage_id = ? AND space = ?";
    Rows rows = db.query(sql, passageId, spaceId);
    return rows.next() ? std::optional(readVector(rows)) : std::nullopt;
}

std::vector<std::pair<qint64, Quantised>> vectorsStandingFor(Database &db, qint64 spaceId,
                                                             const std::vector<qint64> &passageIds)
{
    if (passageIds.empty())
        return {};
    return readAll(
        db.query(
            "SELECT wanted.value, scale, code FROM json_each(?) wanted CROSS JOIN vectors ON passage_id = coalesce("
            "(SELECT passage_id FROM vectors WHERE passage_id = wanted.value), (SELECT earlier.id FROM passages p "
            "CROSS JOIN passages earlier USING (source, record_id) CROSS JOIN vectors ON passage_id = earlier.id "
            "WHERE p.id = wanted.value AND p.speaker = ? AND earlier.id BETWEEN p.id - ? AND p.id "
            "ORDER BY earlier.id DESC)) "
            "WHERE space = ?",
            idList(passageIds), static_cast<int>(Speaker::Assistant), replyPartsPerVector - 1, spaceId),
        [](const Rows &row) {
            return std::pair(row.integer(0), Quantised{static_cast<float>(row.real(1)), row.bytes(2)});
        });
}

std::vector<StoredVector> vectorsAfter(Database &db, qint64 spaceId, qint64 id, int limit)
{
    std::vector<StoredVector> vectors;
    for (Rows rows = db.query(selectVectors + "WHERE id > ? AND space = ? ORDER BY id LIMIT ?", id, spaceId, limit);
         rows.next();)
        vectors.push_back(readVector(rows));
    return vectors;
}

qint64 countVectors(Database &db, qint64 spaceId)
{
    return db.integer("SELECT vectors FROM vector_spaces WHERE id = ?", spaceId).value_or(0);
}

std::vector<StoredVector> removedVectors(Database &db, int limit)
{
    std::vector<StoredVector> removed;
    for (Rows rows = db.query("SELECT passage_id, shelf FROM removed_vectors LIMIT ?", limit); rows.next();)
        removed.push_back({.passageId = rows.integer(0), .partition = rows.integer(1)});
    return removed;
}

void clearRemoved(Database &db, const std::vector<StoredVector> &removed)
{
    for (const StoredVector &vector : removed)
        db.run("DELETE FROM removed_vectors WHERE passage_id = ?", vector.passageId);
}

} // namespace mos
