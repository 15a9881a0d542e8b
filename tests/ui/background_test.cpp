#include "models/background.h"
#include "support/suite.h"

#include <QScopeGuard>
#include <QSemaphore>
#include <QTest>

namespace mos::test {

namespace {

class BackgroundTest : public QObject
{
    Q_OBJECT

private slots:
    void aSlowReadIsShownHoweverOftenItIsAskedFor()
    {
        QSemaphore mayFinish;
        QThreadPool pool;
        const auto letGo = qScopeGuard([&] { mayFinish.release(1000); });
        QObject receiver;
        LatestOnly latest;
        int calls = 0;
        int shown = 0;
        const auto slowRead = [&] { return mayFinish.tryAcquire(1, 60'000); };
        const auto readMore = [&](bool) {
            runInBackground(pool, &receiver, slowRead, latest.wrap([&](bool) { ++shown; }));
        };
        Throttle throttle(0, [&] {
            ++calls;
            runInBackground(pool, &receiver, slowRead, readMore);
        });
        for (int read = 0; read < 2; ++read) {
            for (int request = 0; request < 10; ++request) {
                throttle.request();
                QTest::qWait(2);
            }
            QCOMPARE(calls, 1);
            mayFinish.release();
        }
        QTRY_COMPARE(shown, 1);
        QTRY_COMPARE(calls, 2); // for all that was asked meanwhile
        mayFinish.release(2);
        QTRY_COMPARE(shown, 2);
        QTest::qWait(10);
        QCOMPARE(calls, 2);
    }
};

} // namespace

TEST_SUITE(BackgroundTest)

} // namespace mos::test

#include "background_test.moc"
