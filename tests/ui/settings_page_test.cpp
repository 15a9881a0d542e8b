#include "base/files.h"
#include "support/test_window.h"
#include "ui/settings/setting_editor.h"

#include <QCheckBox>
#include <QComboBox>

namespace mos::test {

class SettingsPageTest : public QObject
{
    Q_OBJECT

    static inline const QString budget = "Budget for one prompt";

    static void open(TestWindow &window, const QString &label)
    {
        auto *categories = window.named<QListView>("Categories");
        for (int row = 0; row < categories->model()->rowCount() && !window.find<QWidget>(label); ++row)
            clickRow(categories, row);
    }

    static void enter(TestWindow &window, const QString &box, const QString &text)
    {
        open(window, box);
        window.named<QLineEdit>(box)->setFocus();
        window.press(QKeySequence::SelectAll);
        window.type(text);
        window.press(Qt::Key_Return);
    }

private slots:
    void everySettingHasARow()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+0");
        for (const SettingSpec &spec : settingTable()) {
            open(window, spec.label);
            QVERIFY2(window.find<QWidget>(spec.label), qPrintable(spec.key));
            QCOMPARE(window.find<QCheckBox>(spec.label) != nullptr, spec.kind == SettingSpec::Kind::Flag);
            VERIFY_LACKS(window.text(), spec.key);
        }
        open(window, "Learn facts");
        window.click("Learn facts");
        QTRY_VERIFY(!core->settings().flag(setting::extraction));
    }

    void f77ARowTakesNoInputBeforeItsStoredValue()
    {
        SettingEditor editor(**findSetting(setting::recallBudget));
        auto *box = editor.findChild<QLineEdit *>();
        QVERIFY(!box->isEnabled());
        editor.setStored("700");
        QVERIFY(box->isEnabled());
        QCOMPARE(box->text(), "700");
    }

    void aChangeAppliesAtOnceAndCanBeUndoneFromAnyPage()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+0");
        enter(window, budget, "900");
        QTRY_COMPARE(core.trace("anything").budget, 900);
        open(window, "Vector store");
        window.choose("Vector store", "Qdrant");
        QTRY_COMPARE(core->settings().value("vector.backend"), "qdrant");
        window.press(QKeySequence("Ctrl+1"));
        window.press(QKeySequence::Undo);
        window.press(QKeySequence::Undo);
        QTRY_COMPARE(core.trace("anything").budget, 2400);
        QCOMPARE(core->settings().value("vector.backend"), "embedded");
        window.press(QKeySequence("Ctrl+0"));
        open(window, budget);
        QTRY_COMPARE(window.named<QLineEdit>(budget)->text(), "2400");
        window.press(QKeySequence("Ctrl+Y"));
        QTRY_COMPARE(window.named<QLineEdit>(budget)->text(), "900");
        window.click("Reset " + budget);
        QTRY_COMPARE(core.trace("anything").budget, 2400);
    }

    void theWheelChangesNothingAndUndoWorksFromTheBox()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+0");
        open(window, "Embedding provider");
        QWheelEvent wheel({5, 5}, {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(window.named<QWidget>("Embedding provider"), &wheel);
        enter(window, budget, "900");
        QTRY_COMPARE(core->settings().integer(setting::recallBudget), 900);
        QCOMPARE(core->settings().value("embedding.provider"), "none");
        window.press(QKeySequence::Undo);
        QTRY_COMPARE(core->settings().integer(setting::recallBudget), 2400);
    }

    void anArrowKeyOpensTheListAndAppliesNothing()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+0");
        open(window, "Vector store");
        auto *backend = window.named<QComboBox>("Vector store");
        QTest::keyClick(backend, Qt::Key_Down);
        QVERIFY(backend->view()->isVisible());
        QCOMPARE(backend->currentText(), "Built in");
    }

    void aKeyIsNeverShown()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+0");
        enter(window, "Embedding API key", "tangerine-4471");
        QTRY_COMPARE(core->settings().text(setting::embeddingKey), "tangerine-4471");
        QTRY_VERIFY(window.text().contains("Embedding API key is set"));
        VERIFY_LACKS(window.text() + window.named<QLineEdit>("Embedding API key")->displayText(), "tangerine");
        window.click("Reset Embedding API key");
        QTRY_VERIFY(!core.homeContains("tangerine"));
    }

    void theModelCanBeTurnedOnAndTested()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        TestWindow window(core, "Ctrl+0");
        open(window, "Embedding provider");
        QTRY_VERIFY(window.text().contains("Recall by meaning is off"));
        window.choose("Embedding provider", "Built in");
        QTRY_VERIFY_WITH_TIMEOUT(window.text().contains("all-MiniLM-L6-v2 is in use, with vectors for 3 passages"),
                                 120'000);
        window.click("Test the embedding model");
        QTRY_VERIFY_WITH_TIMEOUT(window.text().contains("works: 384 dimensions"), 30'000);
        window.click("Test Qdrant");
        QTRY_VERIFY(window.text().contains("Set “Qdrant URL”"));
        window.press(QKeySequence("Ctrl+1"));
        QTRY_VERIFY(window.text().contains("By keyword and meaning"));
    }

    void aBadModelIsExplainedOnBothPages()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+0");
        enter(window, "Embedding model", "no-such-model");
        window.choose("Embedding provider", "Built in");
        QTRY_VERIFY(window.text().contains("There is no built-in model"));
        window.press(QKeySequence("Ctrl+1"));
        QTRY_VERIFY(window.text().contains("Recall is by keyword until the model works"));
        VERIFY_HAS(window.text(), "By keyword");
        window.click("Open Settings");
        QTRY_VERIFY(window.find<QLineEdit>("Embedding model"));
    }

    void aBadValueIsRefusedInPlace()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+0");
        enter(window, budget, "lots");
        VERIFY_HAS(window.text(), "must be a whole number");
        QCOMPARE(window.named<QLineEdit>(budget)->text(), "lots");
        QCOMPARE(core->settings().integer(setting::recallBudget), 2400);
    }

    void changesFromOutsideShowAndAFailedWriteGoesBack()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+0");
        must(Settings(core->home()).set(setting::recallBudget, "700"));
        QTRY_COMPARE(window.named<QLineEdit>(budget)->text(), "700");
        must(writeFileAtomically(core->home().settingsPath(), "{broken"));
        enter(window, budget, "800");
        QTRY_COMPARE(window.named<QLineEdit>(budget)->text(), "700");
        VERIFY_HAS(window.text(), "not a JSON object");
    }
};

TEST_SUITE(SettingsPageTest)

} // namespace mos::test

#include "settings_page_test.moc"
