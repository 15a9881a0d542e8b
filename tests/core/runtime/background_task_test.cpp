#include "runtime/background_task.h"
#include "runtime/path_watch.h"
#include "support/suite.h"

#include <QDir>
#include <QSemaphore>
#include <QTemporaryDir>
#include <QThreadPool>

namespace mos::test {

class BackgroundTaskTest : public QObject
{
    Q_OBJECT

    static QDeadlineTimer soon() { return QDeadlineTimer(30'000); }

private slots:
    void wakesDuringAStepGiveOneMore()
    {
        QSemaphore begun;
        QSemaphore mayEnd;
        std::atomic<int> steps = 0;
        BackgroundTask task([&](const CancellationToken &) {
            ++steps;
            begun.release();
            mayEnd.acquire();
            return Result(false);
        });
        task.start();
        begun.acquire();
        for (int times = 0; times < 20; ++times)
            task.wake();
        mayEnd.release(20);
        task.waitUntilIdle(soon());
        QCOMPARE(steps.load(), 2);
        QTRY_COMPARE(backgroundPool().activeThreadCount(), 0);
    }

    void aWaitWithNoDeadlineLastsUntilTheWorkIsDone()
    {
        std::atomic<bool> isDone = false;
        BackgroundTask task([&](const CancellationToken &) {
            QTest::qSleep(50);
            isDone = true;
            return Result(false);
        });
        task.start();
        task.waitUntilIdle(QDeadlineTimer::Forever);
        QVERIFY(isDone);
    }

    void aFailureWaitsAsLongAsItAsksUnlessItIsKnownToBeOver()
    {
        std::atomic<int> steps = 0;
        BackgroundTask task([&](const CancellationToken &) {
            return ++steps == 1 ? Error{ErrorCode::Unavailable, "away", 3600} : Result(false);
        });
        QTest::ignoreMessage(QtWarningMsg, "away");
        task.start();
        task.waitUntilIdle(soon());
        task.wake();
        QVERIFY(!task.isBusy());
        QCOMPARE(steps.load(), 1);
        task.retryNow();
        task.waitUntilIdle(soon());
        QCOMPARE(steps.load(), 2);
    }

    void newsThatAFailureIsOverIsNotLostOnAStepInHand()
    {
        std::atomic<int> steps = 0;
        BackgroundTask task([&](const CancellationToken &) {
            if (++steps > 1)
                return Result(false);
            task.retryNow();
            return Result<bool>(Error{ErrorCode::Unavailable, "away"});
        });
        task.start();
        task.waitUntilIdle(soon());
        QCOMPARE(steps.load(), 2);
    }

    void aWatchHearsOfItsPathsWhereverTheyCome()
    {
        const QTemporaryDir folder;
        const auto save = [&](const QString &name) {
            QDir().mkpath(QFileInfo(folder.filePath(name)).path());
            return QFile(folder.filePath(name)).open(QIODevice::WriteOnly);
        };
        const QStringList names = {"not/yet/there.json", "tree/deep/down/leaf", "elsewhere/target"};
        QVERIFY(QFile::link(folder.filePath(names[2]), folder.filePath("link")));
        std::atomic<qsizetype> seen = -1;
        PathWatch watch(
            [&] { return QStringList{folder.filePath(names[0]), folder.filePath("tree/"), folder.filePath("link")}; },
            [&] {
                seen = std::ranges::count_if(names,
                                             [&](const QString &name) { return QFile::exists(folder.filePath(name)); });
            });
        watch.start();
        QTRY_COMPARE(seen.load(), 0);
        for (qsizetype saved = 0; saved < names.size();) {
            QVERIFY(save(names[saved++]));
            QTRY_COMPARE(seen.load(), saved);
        }
    }

    void itPollsAndRetriesByItself()
    {
        std::atomic<int> steps = 0;
        BackgroundTask task([&](const CancellationToken &) {
            task.pollAt(inSeconds(0.01));
            return ++steps == 2 ? Error{ErrorCode::Storage, "full"} : Result(false);
        });
        QTest::ignoreMessage(QtWarningMsg, "full");
        task.start();
        QTRY_VERIFY_WITH_TIMEOUT(steps > 4, 30'000);
    }

    void restartingAndStoppingCancelTheStepInHand()
    {
        std::atomic<int> begun = 0;
        std::atomic<int> cancelled = 0;
        BackgroundTask task([&](const CancellationToken &cancellation) -> Result<bool> {
            ++begun;
            while (!cancellation.isCancelled())
                QThread::yieldCurrentThread();
            ++cancelled;
            return interrupted();
        });
        task.start();
        QTRY_COMPARE(begun.load(), 1);
        task.restart();
        QTRY_COMPARE(begun.load(), 2);
        task.stop();
        QCOMPARE(cancelled.load(), 2);
    }

    void aWriteBehindMissesNothingAtItsEnd()
    {
        std::atomic<int> wanted = 0;
        std::atomic<int> written = 0;
        {
            BackgroundTask writer(BackgroundTask::writeBehind, [&] {
                written = wanted.load();
                return Result<>();
            });
            for (; wanted < 1000; writer.wake())
                ++wanted;
            QTRY_COMPARE(written.load(), 1000);
            ++wanted;
        }
        QCOMPARE(written.load(), 1001);
    }
};

TEST_SUITE(BackgroundTaskTest)

} // namespace mos::test

#include "background_task_test.moc"
