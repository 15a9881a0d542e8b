#include "memory/folder_scanner.h"
#include "support/test_core.h"

namespace mos::test {

namespace {

class FolderScannerTest : public QObject
{
    Q_OBJECT

private slots:
    void aSlowFolderIsRescannedLessOftenButNotSeldom()
    {
        using namespace std::chrono_literals;
        QVERIFY(FolderScanner::restAfter(5ms) == 30s);
        QVERIFY(FolderScanner::restAfter(30ms) == 1min);
        QVERIFY(FolderScanner::restAfter(10s) == 10min);
    }
};

} // namespace

TEST_SUITE(FolderScannerTest)

} // namespace mos::test

#include "folder_follower_test.moc"
