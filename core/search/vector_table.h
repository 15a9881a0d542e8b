#pragma once

#include "search/calibration.h"
#include "search/passage.h"
#include "search/quantised.h"
#include "store/database.h"

// Vectors and their spaces in the database, which is where every back end gets them from.
namespace mos {

// Long replies are four fifths of all text, and keep to their subject. So only one in so many parts gets a vector.
constexpr int replyPartsPerVector = 4;

struct VectorSpace
{
    qint64 id = 0;
    qint64 epoch = 0; // a back end that was filled in another one must start afresh
    QString model;
    Calibration calibration;
};

// The one that was last taken into use, and its epoch alone, which is quick. 0 if there is none.
std::optional<VectorSpace> currentSpace(Database &db);
qint64 currentEpoch(Database &db);

std::optional<VectorSpace> findSpace(Database &db, const QString &model, const Vector &fingerprint);

// Makes it the current one, adding it if it has no id.
void useSpace(Database &db, VectorSpace &space);

struct StoredVector
{
    qint64 id = 0; // the order in which they were stored
    qint64 passageId = 0;
    Partition partition = 0;
    Quantised vector{};
};

// Does nothing if the passage has gone meanwhile.
void storeVector(Database &db, qint64 spaceId, qint64 passageId, const Quantised &vector);
std::optional<StoredVector> findVector(Database &db, qint64 spaceId, qint64 passageId);
// By passage. For a part of a reply that has none, that of the nearest part before it stands.
std::vector<std::pair<qint64, Quantised>> vectorsStandingFor(Database &db, qint64 spaceId,
                                                             const std::vector<qint64> &passageIds);
std::vector<StoredVector> vectorsAfter(Database &db, qint64 spaceId, qint64 id, int limit);
qint64 countVectors(Database &db, qint64 spaceId);

// With only their passage and partition.
std::vector<StoredVector> removedVectors(Database &db, int limit);
void clearRemoved(Database &db, const std::vector<StoredVector> &removed);

} // namespace mos
