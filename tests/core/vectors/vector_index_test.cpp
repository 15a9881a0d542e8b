#include "compute/kernels.h"
#include "search/vector_index.h"
#include "support/suite.h"

#include <QScopeGuard>

#include <atomic>
#include <random>
#include <thread>

namespace mos::test {

class VectorIndexTest : public QObject
{
    Q_OBJECT

    // Loose clusters around a direction that all share, as one person's memories lie.
    static std::vector<Vector> clustered(size_t count, size_t dimensions, float common = 0.5F)
    {
        std::mt19937 random(7);
        std::normal_distribution<float> normal;
        const auto scatter = [&](Vector around) {
            for (float &value : around)
                value += normal(random);
            return around;
        };
        Vector shared = scatter(Vector(dimensions));
        for (float &value : shared)
            value *= common;
        std::vector<Vector> centres(40);
        std::ranges::generate(centres, [&] { return scatter(shared); });
        std::vector<Vector> vectors(count);
        for (Vector &vector : vectors)
            normalise(vector = scatter(centres[random() % centres.size()]));
        return vectors;
    }

    static void fill(VectorIndex &index, const std::vector<Vector> &vectors, Partition partition = 0)
    {
        for (size_t row = 0; row < vectors.size(); ++row)
            index.add(partition, static_cast<qint64>(row) + 1, Quantised::of(vectors[row]));
    }

    static QList<qint64> idsOf(const std::vector<Neighbour> &neighbours)
    {
        QList<qint64> ids;
        for (const Neighbour &neighbour : neighbours)
            ids << neighbour.passageId;
        return ids;
    }

private slots:
    void aScanThatIsSharedOutMissesNoPart()
    {
        const std::vector<Vector> vectors = clustered(100'000, 96);
        VectorIndex index(96);
        fill(index, vectors);
        for (size_t row = 0; row < vectors.size(); row += 4999)
            QCOMPARE(idsOf(index.search({0}, vectors[row], 1)), {static_cast<qint64>(row) + 1});
    }

    void everyInstructionSetFindsTheTrueNeighbours_data()
    {
        QTest::addColumn<int>("count");
        QTest::addColumn<int>("dimensions");
        QTest::addColumn<float>("common");
        QTest::newRow("usual") << 4000 << 384 << 0.5F;
        QTest::newRow("all alike") << 4000 << 384 << 3.0F;
        QTest::newRow("an odd size") << 3000 << 301 << 0.5F;
        QTest::newRow("two segments") << 2300 << 4096 << 0.5F;
        QTest::newRow("less than a block") << 30 << 3 << 0.5F;
    }

    void everyInstructionSetFindsTheTrueNeighbours()
    {
        QFETCH(int, count);
        QFETCH(int, dimensions);
        QFETCH(float, common);
        constexpr size_t queryCount = 8;
        constexpr size_t limit = 10;
        std::vector<Vector> vectors = clustered(count + queryCount, dimensions, common);
        const std::vector<Vector> queries(vectors.end() - queryCount, vectors.end());
        vectors.resize(count);
        std::vector<float> tenthBest;
        for (const Vector &query : queries) {
            std::vector<float> cosines(vectors.size());
            std::ranges::transform(vectors, cosines.begin(), [&](const Vector &vector) { return dot(query, vector); });
            std::ranges::sort(cosines, std::greater());
            tenthBest.push_back(cosines[limit - 1]);
        }

        const auto restore = qScopeGuard([] { kernels::useInstructionSet(0); });
        QSet<QString> tried;
        const std::vector<int64_t> sets = kernels::instructionSets();
        for (const int64_t set : sets) {
            kernels::useInstructionSet(set);
            tried << kernels::table().instructionSet;
            VectorIndex index(dimensions);
            fill(index, vectors);
            size_t right = 0;
            for (size_t query = 0; query < queryCount; ++query) {
                for (const Neighbour &found : index.search({0}, queries[query], limit)) {
                    const float cosine = dot(queries[query], vectors[found.passageId - 1]);
                    QVERIFY2(std::abs(found.cosine - cosine) < 0.005F, kernels::table().instructionSet);
                    right += cosine >= tenthBest[query] - 0.001F ? 1 : 0;
                }
            }
            QVERIFY2(right >= queryCount * limit * 97 / 100, kernels::table().instructionSet);
        }
        QCOMPARE(tried.size(), std::ssize(sets));
    }

    void onlyTheShelvesAskedForAreSearched()
    {
        const std::vector<Vector> vectors = clustered(200, 64);
        VectorIndex index(64);
        fill(index, vectors, 2);
        index.add(4, 500, Quantised::of(vectors[9]));
        QCOMPARE(idsOf(index.search({4}, vectors[0], 5)), {500});
        QVERIFY(index.search({6}, vectors[0], 5).empty());
        QCOMPARE(idsOf(index.search({2, 4}, vectors[9], 2)), QList<qint64>({500, 10}));
        index.remove(4, 10);
        QCOMPARE(idsOf(index.search({2}, vectors[9], 1)), {10});
    }

    void removedVectorsTakeNoPlaceInTheShortlist()
    {
        const std::vector<Vector> vectors = clustered(2000, 64);
        VectorIndex index(64);
        fill(index, vectors);
        for (qint64 id = 1; id <= 1997; ++id)
            index.remove(0, id);
        QList<qint64> left = idsOf(index.search({0}, vectors[0], 10));
        std::ranges::sort(left);
        QCOMPARE(left, QList<qint64>({1998, 1999, 2000}));
        for (const qint64 id : left)
            index.remove(0, id);
        index.add(0, 2001, Quantised::of(vectors[5]));
        QCOMPARE(idsOf(index.search({0}, vectors[0], 10)), {2001});
    }

    void aRepeatedTextLeavesRoomForOthers()
    {
        const std::vector<Vector> vectors = clustered(50, 64);
        VectorIndex index(64);
        fill(index, vectors);
        for (qint64 id = 101; id <= 5000; ++id)
            index.add(0, id, Quantised::of(vectors[0]));
        const QList<qint64> ids = idsOf(index.search({0}, vectors[0], 10));
        QCOMPARE(ids.size(), 10);
        QVERIFY(std::ranges::all_of(ids.first(3), [](qint64 id) { return id == 1 || id > 100; }));
        QVERIFY(std::ranges::all_of(ids.sliced(3), [](qint64 id) { return id > 1 && id <= 50; }));
    }

    void itServesWhileItChanges()
    {
        const std::vector<Vector> vectors = clustered(3000, 96);
        VectorIndex index(96);
        index.add(0, 9999, Quantised::of(vectors.back()));
        std::atomic<bool> done = false;
        const std::jthread writer([&] {
            for (qint64 id = 1; id < 3000; ++id) {
                index.add(0, id, Quantised::of(vectors[id - 1]));
                index.remove(0, id / 2);
            }
            done = true;
        });
        do
            QCOMPARE(idsOf(index.search({0}, vectors.back(), 1)), {9999});
        while (!done);
    }
};

TEST_SUITE(VectorIndexTest)

} // namespace mos::test

#include "vector_index_test.moc"
