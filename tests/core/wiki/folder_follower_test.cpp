#include "memory/folder_scanner.h"
#include "support/test_core.h"

#include <QFileInfo>

namespace mos::test {

namespace {

// Renames a.md to b.md when a scan that has heard only of a.md has begun.
class OvertakenScanner : public FolderScanner
{
public:
    using FolderScanner::FolderScanner;
    ~OvertakenScanner() override { stop(); }
    [[nodiscard]] Result<> checkPresent() const override { return {}; }

    QTemporaryDir folder;
    QStringList read;

private:
    [[nodiscard]] QStringList watched() const override { return {folder.path()}; }

    Result<> scan(const Work &work, const CancellationToken &cancellation) override
    {
        if (!work.paths.isEmpty())
            QFile::rename(folder.filePath("a.md"), folder.filePath("b.md"));
        const auto note = [&](const QStringList &part) {
            for (const QString &path : part)
                read << QFileInfo(path).fileName();
            return Result<>();
        };
        return readChanged(
            work.paths.values(), [](const QString &path) { return QFile::exists(path); },
            [](Database &, const QString &) { return false; }, note, cancellation);
    }
};

class FolderScannerTest : public QObject
{
    Q_OBJECT

private slots:
    void aFileThatIsRenamedDuringAScanIsMetAtItsNewPlaceFirst()
    {
        TestCore core;
        OvertakenScanner scanner(core->store());
        scanner.start();
        scanner.waitUntilCurrent(QDeadlineTimer::Forever);
        QVERIFY(QFile(scanner.folder.filePath("a.md")).open(QIODevice::WriteOnly));
        scanner.waitUntilCurrent(QDeadlineTimer::Forever);
        QCOMPARE(scanner.read.mid(0, 2), QStringList({"b.md", "a.md"}));
    }

    void aSlowFolderIsRescannedLessOftenButNotSeldom()
    {
        using namespace std::chrono_literals;
        QVERIFY(FolderScanner::restAfter(5ms) == 30s);
        QVERIFY(FolderScanner::restAfter(30ms) == 2min);
        QVERIFY(FolderScanner::restAfter(10s) == 10min);
    }
};

} // namespace

TEST_SUITE(FolderScannerTest)

} // namespace mos::test

#include "folder_follower_test.moc"
