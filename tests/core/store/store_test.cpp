#include "api/services/hook_service.h"
#include "recall/trace_log.h"
#include "store/migrations.h"
#include "support/test_core.h"

namespace mos::test {

class StoreTest : public QObject
{
    Q_OBJECT

private slots:
    void numberedParametersAreBoundByNumber()
    {
        Database db(":memory:", Database::Access::ReadWrite);
        QCOMPARE(db.texts("SELECT ?2 || ?1 || '?1?' || ?2 || ?", QString("a"), QString("b"), QString("c")),
                 {"ba?1?bc"});
        QVERIFY(!guardSql([&] { db.run("SELECT ?", 1, 2); }));
    }

    void onlyAnEmptyOptionalIsNull()
    {
        Database db(":memory:", Database::Access::ReadWrite);
        const std::string types =
            "SELECT concat FROM (SELECT typeof(?) || ' ' || typeof(?) || ' ' || typeof(?) AS concat)";
        QCOMPARE(db.texts(types, QString(), QByteArray(), std::string_view()), {"text blob text"});
        QCOMPARE(db.texts(types, nullIfEmpty({}), 1, 0.5), {"null integer real"});
        QCOMPARE(db.texts(types), {"null null null"}); // nothing is left from the run before
    }

    void valuesComeBackAsSqliteHasThem()
    {
        Database db(":memory:", Database::Access::ReadWrite);
        QCOMPARE(db.integer("SELECT 2.9"), 2);
        for (const double later : {0.0, 0.001})
            QCOMPARE(db.integer("SELECT ? > 1700000000", 1.7e9 + later), later > 0);
        QCOMPARE(db.integer("SELECT ?", std::numeric_limits<qint64>::min()), std::numeric_limits<qint64>::min());
        const QString withNul = QString("a😀") + QChar::Null + 'b';
        QCOMPARE(db.texts("SELECT ?", withNul), {withNul});
        QVERIFY(db.texts("SELECT ?", QString(QChar(QChar::ByteOrderSwapped)) + "kiln").front().endsWith("kiln"));
        QVERIFY(db.texts("SELECT ?", QString(QChar(0xd83d)) + "kiln").front().endsWith("kiln"));
    }

    void migrationsAreAllOrNothing()
    {
        const QTemporaryDir folder;
        Database db(folder.filePath("a.db"), Database::Access::ReadWrite);
        std::vector<QByteArray> scripts = {"CREATE TABLE a (x); INSERT INTO a VALUES (7)"};
        must(migrate(db, scripts));
        scripts.insert(scripts.end(), {"ALTER TABLE a ADD y DEFAULT 1", "NOT SQL"});
        QVERIFY(!migrate(db, scripts));
        QCOMPARE(db.integer("PRAGMA user_version"), 1);
        scripts.back() = "UPDATE a SET y = x + 1";
        must(migrate(db, scripts));
        QCOMPARE(db.integer("SELECT y FROM a"), 8);
        scripts.pop_back();
        VERIFY_HAS(checkFormat(db, "a.db", scripts).error().message, "newer");
    }

    void anotherProgramsDatabaseIsRefused()
    {
        const QTemporaryDir folder;
        Database(folder.filePath("a.db"), Database::Access::ReadWrite).runScript("CREATE TABLE theirs (x)");
        VERIFY_HAS(Store::open(folder.filePath("a.db")).error().message, "not a Memory OS database");
    }

    // Each table that a turn writes to refuses in turn.
    void aFailedWriteLeavesNothing()
    {
        TestCore core;
        Database db(core->home().databasePath(), Database::Access::ReadWrite);
        const TurnReport turn{{{}, "s", "cli"}, QString("The heron nests here. ").repeated(60), "Noted.", "t1"};
        for (const QByteArray table : {"scopes", "sessions", "long_texts", "messages", "passages", "shelves"}) {
            db.runScript("CREATE TRIGGER fault BEFORE INSERT ON " + table +
                         " BEGIN SELECT raise(ABORT, 'disk full'); END");
            const auto stored = core->hooks().storeTurn(turn);
            QVERIFY2(!stored && stored.error().isTransient(), table.constData());
            db.runScript("DROP TRIGGER fault");
            QCOMPARE(db.integer("SELECT (SELECT count(*) FROM messages) + (SELECT count(*) FROM passages)"), 0);
            QCOMPARE(core.search("heron"), QStringList());
        }
        QVERIFY(must(core->hooks().storeTurn(turn)));
        QCOMPARE(core.search("heron").size(), 1);
    }

    void recallDoesNotWaitForTheWriter()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        Database other(core->home().databasePath(), Database::Access::ReadWrite);
        other.run("BEGIN IMMEDIATE");
        const Trace trace = core.trace("What is my cat called?", "s");
        VERIFY_HAS(must(core->traces().find(trace.id)).context, "Biscuit");
        QCOMPARE(core.ask("What is my cat called?", "s"), "");
        other.rollBack();
    }

    void jobsAreRetriedWithBackoffThenListedAsFailed()
    {
        const QTemporaryDir folder;
        const auto store = must(Store::open(folder.filePath("a.db")));
        std::atomic<double> now = 1000;
        JobQueue jobs(*store, [&] { return now.load(); });
        jobs.setHandler("flaky", [](RunningJob &) { return Error{ErrorCode::Unavailable, "it is away"}; });
        jobs.start();
        const qint64 id = must(jobs.enqueue("flaky"));
        const auto counts = [&] { return must(store->read([&](Database &db) { return jobs.counts(db); })); };
        for (int attempt = 1; attempt <= 5; ++attempt) {
            QTRY_COMPARE(must(jobs.find(id)).attempts, attempt);
            QCOMPARE(counts().pending, 0);
            now = now + 1000;
            jobs.wake();
        }
        QCOMPARE(counts().failed, 1);
        QCOMPARE(counts().lastError, "it is away");
    }

    void aJobResumesFromItsProgress()
    {
        const QTemporaryDir folder;
        const auto store = must(Store::open(folder.filePath("a.db")));
        JobQueue first(*store, systemTime);
        first.setHandler("long", [&](RunningJob &running) {
            must(store->write(Priority::Bulk, [&](Database &db) { return running.saveProgress(db, {{"at", 41}}); }));
            while (!running.shouldStop())
                QThread::msleep(1);
            return interrupted();
        });
        first.start();
        const qint64 id = must(first.enqueue("long"));
        QCOMPARE(must(first.enqueue("long")), id);
        QTRY_VERIFY(!must(first.find(id)).progress.isEmpty());
        first.stop();

        std::atomic<int> resumedAt = 0;
        JobQueue second(*store, systemTime);
        second.setHandler("long", [&](RunningJob &running) {
            resumedAt = running.job().progress["at"].toInt();
            return Result<>();
        });
        second.start();
        QTRY_COMPARE(must(second.find(id)).state, Job::State::Done);
        QCOMPARE(resumedAt.load(), 41);
    }
};

TEST_SUITE(StoreTest)

} // namespace mos::test

#include "store_test.moc"
