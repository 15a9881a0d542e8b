#include "api/json_rpc.h"
#include "api/services/hook_service.h"
#include "base/files.h"
#include "layers/facts/fact_curator.h"
#include "layers/workspace/workspace_service.h"
#include "support/test_window.h"

#include <QJsonDocument>
#include <QPlainTextEdit>
#include <QTabBar>

namespace mos::test {

namespace {

class AboutMeTest : public QObject
{
    Q_OBJECT

    static QString opening(TestCore &core, const QString &project = {})
    {
        const QJsonObject request{
            {"jsonrpc", "2.0"},
            {"id", 1},
            {"method", "on_session_start"},
            {"params", QJsonObject{{"session_id", "new"}, {"scope", QJsonObject{{"project", project}}}}}};
        return QJsonDocument::fromJson(answerRequest(*core, {}, QJsonDocument(request).toJson()))["result"]["context"]
            .toString();
    }

    static void select(TestWindow &window, const QString &words)
    {
        auto *list = window.named<QListView>("What is known");
        const auto found = [&] {
            return list->model()->match(list->model()->index(0, 0), Qt::DisplayRole, words, 1, Qt::MatchContains);
        };
        QTRY_VERIFY(!found().isEmpty());
        list->setCurrentIndex(found().front());
        list->setFocus();
    }

    static void workIn(TestCore &core, const QString &project)
    {
        must(core->hooks().storeTurn({{.scope = {}, .name = project, .platform = "cli", .project = project},
                                      "The importer still fails on empty files",
                                      "I will look."}));
    }

private slots:
    void itShowsExactlyWhatASessionIsTold()
    {
        TestCore core;
        core.connectHermes();
        must(core->workspace().save(defaultProfile, WorkspaceFile::User, "A hydrologist.", {}));
        core.teach("Always answer in metric units");
        workIn(core, "orchard");
        TestWindow window(core, "Ctrl+M");
        window.choose("Agent", "For other agents");
        auto *text = window.named<QPlainTextEdit>("What a new session is told");
        QTRY_COMPARE(text->toPlainText(), opening(core));
        VERIFY_HAS(window.text(), "of 2,000 characters");
        window.choose("Project", "orchard");
        QTRY_COMPARE(text->toPlainText(), opening(core, "orchard"));
        VERIFY_HAS(text->toPlainText(), "empty files");
        select(window, "metric");
        window.press(QString("S"));
        QTRY_VERIFY(window.conversation().contains("metric"));
    }

    void aLineIsEditedPinnedHiddenAndMovedInPlace()
    {
        TestCore core;
        core.connectHermes();
        must(core->workspace().save(defaultProfile, WorkspaceFile::User, "A hydrologist.\n§\nIn Aveiro.", {}));
        core.teach("Always answer in metric units");
        core.teach("My cat is called Biscuit");
        workIn(core, "orchard");
        TestWindow window(core, "Ctrl+M");
        select(window, "metric");
        window.press(Qt::Key_F2);
        window.type(" please, whatever");
        window.press(Qt::Key_Escape);
        window.press(Qt::Key_Return);
        window.type(" and in Celsius\r");
        QTRY_VERIFY(opening(core).contains("metric units and in Celsius"));
        select(window, "hydrologist");
        window.press(Qt::Key_F2);
        window.type(" Retired.\r");
        QTRY_VERIFY(opening(core).contains("A hydrologist. Retired.\n§\nIn Aveiro."));

        select(window, "Biscuit");
        window.press(QString("P"));
        QTRY_VERIFY(opening(core).contains("Biscuit"));
        window.named<QAbstractButton>("Unpin");
        select(window, "Celsius");
        window.press(QString("H"));
        QTRY_VERIFY(!opening(core).contains("Celsius"));
        window.click("Show Again");
        window.named<QAbstractButton>("Hide");
        window.press(QString("M"));
        TestWindow::chooseFromMenu("orchard");
        QTRY_VERIFY(!opening(core).contains("Celsius") && opening(core, "orchard").contains("Celsius"));

        window.click("Add a Line…");
        window.type("I sail on Sundays\r");
        QTRY_VERIFY(opening(core).contains("I sail on Sundays"));
    }

    void suggestionsAreDecidedInBulkFromTheKeyboard()
    {
        TestCore core;
        std::vector<qint64> ids;
        for (const char *content :
             {"The ferry leaves at nine", "The shed key is brass", "The boat is named Sal", "Bread keeps four days"})
            ids.push_back(core.addFact(content));
        must(core->curator().edit(ids, ChangeKind::Edited, [](Fact &fact) {
            fact.state = FactState::Held;
            fact.doubt = Doubt::Suggestion;
        }));
        TestWindow window(core, "Ctrl+M");
        window.named<QTabBar>("View")->setCurrentIndex(1);
        const QAbstractItemModel *model = window.named<QListView>("Suggestions")->model();
        QTRY_COMPARE(model->rowCount(), 4);
        window.press(QKeySequence(Qt::SHIFT | Qt::Key_Down));
        window.press(QString("A"));
        QTRY_COMPARE(core.facts().size(), 2);
        window.press(QKeySequence::SelectAll);
        window.press(QString("R"));
        QTRY_COMPARE(core.facts(FactState::Deleted).size(), 2);
        window.press(QKeySequence::Undo);
        QTRY_COMPARE(model->rowCount(), 2);
    }

    void todayKeepsAndFixes()
    {
        TestCore core;
        core.advance(systemTime() - core.now());
        core.teach("I live in Porto");
        core.advance(1);
        core.teach("I live in Braga now");
        core.tell("The kettle is descaled with vinegar");
        core.ask("What is the kettle descaled with?");
        TestWindow window(core);
        QTRY_VERIFY(window.text().contains("Replaced (1)"));
        VERIFY_HAS(window.text(), "in place of “I live in Porto”");
        window.click("Keep: I live in Braga now");
        QTRY_COMPARE(core.fact(2).fact.trust, 0.6);
        QTRY_VERIFY(!window.find<QAbstractButton>("Keep: I live in Braga now")->isEnabled());
        window.click("Fix: The kettle is descaled with vinegar");
        TestWindow::chooseFromMenu("Wrong");
        QTRY_VERIFY(!window.text().contains("vinegar"));
        QCOMPARE(core.ask("What is the kettle descaled with?"), "");
        const auto buttons = window->findChildren<QAbstractButton *>();
        (*std::find_if(buttons.rbegin(), buttons.rend(), [](const QWidget *each) {
            return each->accessibleName() == u"Fix: I live in Braga now";
        }))->click();
        TestWindow::chooseFromMenu("Bring the Old One Back Instead");
        QTRY_COMPARE(core.facts(), QStringList("I live in Porto"));
    }
};

} // namespace

TEST_SUITE(AboutMeTest)

} // namespace mos::test

#include "about_me_test.moc"
