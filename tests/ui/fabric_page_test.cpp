#include "api/tools.h"
#include "base/files.h"
#include "base/text_file.h"
#include "support/test_window.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabBar>
#include <QTextBrowser>

namespace mos::test {

namespace {

QJsonObject write(TestCore &core, const QString &agent, const QString &summary, QJsonObject fields = {})
{
    core.advance(60);
    fields["summary"] = summary;
    fields["type"] = fields.value(u"type").toString("note");
    fields["content"] = "About: " + summary;
    return callTool(*core,
                    {.scope = {}, .name = "work", .platform = "cli", .agent = agent, .project = agent + "-project"},
                    "fabric_write", fields);
}

QString fileOf(const QJsonObject &written)
{
    return readTextFile(written["path"].toString()).valueOr({});
}

QStringList rowsOf(TestWindow &window)
{
    const auto *list = window.named<QListView>("Entries");
    QStringList rows;
    for (int row = 0; row < list->model()->rowCount(); ++row)
        rows << rowText(list, row);
    return rows;
}

class FabricPageTest : public QObject
{
    Q_OBJECT

private slots:
    void fillsAsEntriesArriveAndFiltersThem()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+4");
        QTRY_VERIFY(window.text().contains("No entries yet"));
        write(core, "mason", "Chose Postgres", {{"type", "decision"}, {"status", "completed"}});
        const QAbstractItemModelTester tester(window.named<QListView>("Entries")->model());
        write(core, "scout", "Measure the disks", {{"type", "task"}, {"status", "open"}, {"assigned_to", "mason"}});
        write(core, "scout", "Lunch menu");
        QTRY_COMPARE(rowsOf(window), (QStringList{"Lunch menu", "Measure the disks", "Chose Postgres"}));
        QTRY_COMPARE(window.named<QComboBox>("Type")->count(), 4);
        for (const auto &[box, value, any, row] :
             {std::tuple("Type", "Decision", "Any type", "Chose Postgres"),
              std::tuple("Agent", "mason", "Any agent", "Chose Postgres"),
              std::tuple("Project", "mason-project", "Any project", "Chose Postgres"),
              std::tuple("Status", "Open", "Any status", "Measure the disks")}) {
            window.choose(box, value);
            QTRY_COMPARE(rowsOf(window), QStringList{row});
            QTRY_VERIFY(window.text().contains(row));
            window.choose(box, any);
            QTRY_COMPARE(rowsOf(window).size(), 3);
        }
        window.press(QKeySequence::Find);
        window.type("zeppelin");
        window.click("Show All Entries");
        QTRY_COMPARE(rowsOf(window).size(), 3);
    }

    void aHandOffLeavesTheListOnceItIsDone()
    {
        TestCore core;
        const QJsonObject task =
            write(core, "scout", "Measure the disks", {{"type", "task"}, {"status", "open"}, {"assigned_to", "mason"}});
        write(core, "scout", "Lunch menu");
        TestWindow window(core, "Ctrl+4");
        window.named<QTabBar>("Part of the work notes")->setCurrentIndex(1);
        QTRY_COMPARE(rowsOf(window), QStringList{"Measure the disks"});
        QTRY_VERIFY(window.text().contains("Waits for mason."));
        const QString before = fileOf(task);
        window.choose("Status of the entry", "Completed");
        QTRY_COMPARE(rowsOf(window), QStringList());
        window.click("Undo");
        QTRY_COMPARE(rowsOf(window).size(), 1);
        QCOMPARE(fileOf(task), before);
        window.choose("Training value", "High");
        QTRY_VERIFY(fileOf(task).contains("training_value: \"high\""));
    }

    void theChainLeadsFromARevisionToItsReview()
    {
        TestCore core;
        const QJsonObject work = write(core, "mason", "Rate limiter");
        write(core, "scout", "It leaks", {{"type", "review"}, {"review_of", work["ref"]}});
        write(core, "mason", "Leak mended", {{"revises", work["ref"]}});
        TestWindow window(core, "Ctrl+4");
        QList<QAbstractButton *> steps;
        const auto findSteps = [&] {
            steps = window->findChildren<QAbstractButton *>();
            steps.removeIf([](const QAbstractButton *each) {
                return !each->isVisible() || !each->accessibleName().contains(" by ");
            });
            return steps.size();
        };
        QTRY_COMPARE(findSteps(), 3);
        QVERIFY(steps[0]->accessibleName().endsWith("Written by mason · Rate limiter"));
        QVERIFY(steps[2]->accessibleName().endsWith("Revised by mason · this entry"));
        steps[1]->click();
        QTRY_VERIFY(window.text().contains("It leaks"));
    }

    void anEditLosesNeitherVersion()
    {
        TestCore core;
        const QJsonObject entry = write(core, "mason", "Rate limiter");
        TestWindow window(core, "Ctrl+4");
        window.click("Edit Entry…");
        auto *edit = window.named<QPlainTextEdit>("The entry's file");
        edit->insertPlainText("My remark.\n");
        const QString theirs = fileOf(entry) + "Their remark.\n";
        must(writeFileAtomically(entry["path"].toString(), theirs.toUtf8()));
        window.click("Save");
        window.click("Replace It");
        QTRY_VERIFY(core.ask("What was my remark on the rate limiter?").contains("My remark."));
        window.click("Undo");
        QTRY_COMPARE(fileOf(entry), theirs);

        window.click("Edit Entry…");
        edit = window.named<QPlainTextEdit>("The entry's file");
        edit->moveCursor(QTextCursor::Start);
        edit->insertPlainText("Oops");
        window.click("Save");
        QTRY_VERIFY(window.text().contains("It has no frontmatter."));
        QCOMPARE(fileOf(entry), theirs);
    }

    void deletingCanBeUndoneAndForgettingCannot()
    {
        TestCore core;
        const QJsonObject entry = write(core, "mason", "Pelican locker");
        TestWindow window(core, "Ctrl+4");
        window.click("Delete Entry");
        QTRY_VERIFY(window.text().contains("No entries yet"));
        window.click("Undo");
        QTRY_VERIFY(window.text().contains("Pelican locker"));
        window.click("Forget Entry for Good…");
        QTRY_VERIFY(window.text().contains("This destroys 1 entry."));
        window.click("Forget for Good");
        QTRY_VERIFY(window.text().contains("No entries yet"));
        QVERIFY(!QFile::exists(entry["path"].toString()));
        QTRY_VERIFY(!core.homeContains("pelican"));
    }

    void theReportCountsAndExports()
    {
        TestCore core;
        const QJsonObject entry = write(core, "mason", "Chose Postgres", {{"verified", true}});
        must(writeFileAtomically(QFileInfo(entry["path"].toString()).path() + "/broken.md", "Only prose."));
        TestWindow window(core, "Ctrl+4");
        window.named<QTabBar>("Part of the work notes")->setCurrentIndex(2);
        QTRY_VERIFY(window.text().contains("1 (50%)"));
        QVERIFY(rowText(window.named<QListView>("Files that need mending"), 0)
                    .endsWith("broken.md: It has no frontmatter."));
        window.choose("What to export", "High precision: 1 pair");
        window.click("Export");
        QTRY_VERIFY(window.text().contains("Wrote 1 pair"));
        QVERIFY(must(readTextFile(core->home().trainingPath() + "/together.jsonl")).contains("About: Chose Postgres"));
    }

    void aTraceLeadsToItsEntry()
    {
        TestCore core;
        write(core, "mason", "The edge proxy listens on port 8443");
        write(core, "mason", "Lunch menu");
        QVERIFY(core.ask("Which port does the edge proxy listen on?").contains("8443"));
        TestWindow window(core, "Ctrl+8");
        window.named<QAbstractButton>("Wrong");
        window.named<QListView>("Candidates")->setFocus();
        window.press(Qt::Key_Return);
        window.named<QListView>("Entries");
        QTRY_VERIFY(window.text().contains("The edge proxy listens"));
    }
};

} // namespace

TEST_SUITE(FabricPageTest)

} // namespace mos::test

#include "fabric_page_test.moc"
