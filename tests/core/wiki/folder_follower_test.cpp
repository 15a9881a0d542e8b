#include "runtime/folder_follower.h"
#include "support/test_core.h"

namespace mos::test {

namespace {

class FolderFollowerTest : public QObject
{
    Q_OBJECT

private slots:
    void aSlowFolderIsRescannedLessOftenButNotSeldom()
    {
        using namespace std::chrono_literals;
        QVERIFY(FolderFollower::restAfter(5ms) == 30s);
        QVERIFY(FolderFollower::restAfter(150ms) == 1min);
        QVERIFY(FolderFollower::restAfter(10s) == 2min);
    }
};

} // namespace

TEST_SUITE(FolderFollowerTest)

} // namespace mos::test

#include "folder_follower_test.moc"
