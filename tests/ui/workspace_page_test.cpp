#include "api/services/health_service.h"
#include "base/files.h"
#include "base/text_file.h"
#include "layers/workspace/workspace_service.h"
#include "support/test_window.h"
#include "ui/overview/learning_card.h"

#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabBar>

namespace mos::test {
namespace {

// Returns the path of its MEMORY.md.
QString connectHermes(TestCore &core, const QByteArray &config)
{
    const QString path = core.connectHermes(config) + "/memories/MEMORY.md";
    must(writeFileAtomically(path, "first\n§\nsecond"));
    return path;
}

} // namespace

class WorkspacePageTest : public QObject
{
    Q_OBJECT

private slots:
    void savesInHermessFormatBesideItsOwnWrites()
    {
        TestCore core;
        const QString path = connectHermes(core, "{}\n");
        TestWindow window(core, "Ctrl+7");
        QTRY_VERIFY(window.text().contains("2,186 characters left"));
        window.click("Add an Entry");
        window.type("\rmine\r");
        must(writeFileAtomically(path, "first\n§\nHermes's"));
        window.press(QKeySequence::Save);
        QTRY_COMPARE(must(readTextFile(path)), "first\n§\nmine\n§\nHermes's");
        QTRY_COMPARE(window.named<QPlainTextEdit>("MEMORY.md")->toPlainText(), "first\n§\nmine\n§\nHermes's");
        window.click("Undo");
        QTRY_VERIFY(!must(readTextFile(path)).contains("mine"));
        QVERIFY(must(readTextFile(path)).contains("Hermes's"));
    }

    void aTextOverTheLimitStaysInTheEditor()
    {
        TestCore core;
        const QString path = connectHermes(core, "memory:\n  memory_char_limit: 16\n");
        TestWindow window(core, "Ctrl+7");
        QTRY_VERIFY(window.text().contains("2 characters left"));
        auto *edit = window.named<QPlainTextEdit>("MEMORY.md");
        edit->insertPlainText("🙂🙂🙂");
        QVERIFY(window.text().contains("1 character too many"));
        QVERIFY(!window.find<QPushButton>("Save")->isEnabled());
        window.press(QString("Ctrl+1"));
        window.press(QString("Ctrl+7"));
        QTest::qWait(300);
        QVERIFY(edit->toPlainText().startsWith("🙂🙂🙂"));
        QCOMPARE(must(readTextFile(path)), "first\n§\nsecond");
    }

    void theGroundTruthIsSavedOnLeaving()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+7");
        window.named<QTabBar>("File")->setCurrentIndex(3);
        auto *edit = window.named<QPlainTextEdit>("Ground truth");
        QTRY_COMPARE(edit->toPlainText(), Workspace::defaultGroundTruth());
        edit->setFocus();
        window.type("The runbook outranks all. ");
        window.press(QString("Ctrl+1"));
        QTRY_VERIFY(must(core->workspace().standingText({{}, "s", "cli"}, true))
                        .startsWith("The runbook outranks all. You have"));
    }

    void connectingOffersHermessModelAndTheOverviewFollows()
    {
        TestCore core;
        const QString home = core.path("hermes");
        const QByteArray closedPort = qgetenv("OLLAMA_HOST");
        QDir().mkpath(home);
        must(writeFileAtomically(home + "/config.yaml", "model: {provider: custom, default: small, base_url: 'http://" +
                                                            closedPort + "/v1'}\n"));
        qputenv("HERMES_HOME", home.toLocal8Bit());
        core.import(
            {exportedSession("old", {"Hello there, how do I sort a list?", "With sorted()."}, timeOn("2025-01-05"))});
        TestWindow window(core);
        QTRY_VERIFY(window.text().contains("Learning is by rules only"));
        for (const QLabel *label : window->findChild<LearningCard *>()->findChildren<QLabel *>())
            QTRY_VERIFY(!label->isVisible() || label->width() > 200);
        window.click("Connect Agents…");
        window.click("Set Up Hermes…");
        window.choose("Learn facts", "With Hermes's model, small at 127.0.0.1 (may charge)");
        window.click("Connect");
        QTRY_VERIFY(window.text().contains("Learning with small (openai)"));
        QVERIFY(window.text().contains("0 of 200,000 tokens today"));

        window.click("Learn from History…");
        QTRY_VERIFY(window.text().contains("2 messages in 1 session: about"));
        QCOMPARE(must(core->status()).learning.backlog.history, 0);
        window.click("Send Them");
        QTRY_VERIFY(window.text().contains("The connection to http://" + closedPort + " failed"));
        window.click("Stop Reading History");
        QTRY_COMPARE(must(core->status()).learning.backlog.history, 0);
    }
};

TEST_SUITE(WorkspacePageTest)

} // namespace mos::test

#include "workspace_page_test.moc"
