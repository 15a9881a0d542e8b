#include "agents/hermes/hermes_host.h"
#include "api/services/health_service.h"
#include "api/services/hook_service.h"
#include "api/services/project_service.h"
#include "base/files.h"
#include "support/test_window.h"
#include "ui/common/diff_view.h"

#include <QCheckBox>
#include <QDialog>

namespace mos::test {
namespace {

void talkTo(TestCore &core, const QString &client, const QString &project, const QString &text)
{
    const SessionHeader session{.scope = {}, .name = text, .platform = client, .project = project, .client = client};
    must(core->hooks().recall({.scope = {}, .session = text, .prompt = text, .project = project, .client = client}));
    must(core->hooks().storeTurn({session, text, "Noted."}));
    core.advance(1);
}

// Points the agents' variables into a test's folder.
auto agentHomesIn(const TestCore &core)
{
    qputenv("HERMES_HOME", core.path("hermes").toUtf8());
    qputenv("CODEX_HOME", core.path("codex").toUtf8());
    qputenv("GEMINI_CLI_HOME", core.path("gemini").toUtf8());
    for (const char *folder : {"hermes", "codex/sessions", "gemini/.gemini"})
        QDir().mkpath(core.path(folder));
    must(writeFileAtomically(core.path("hermes/config.yaml"), "{}\n"));
    return qScopeGuard([] {
        qunsetenv("CODEX_HOME");
        qunsetenv("GEMINI_CLI_HOME");
    });
}

} // namespace

class AgentsTest : public QObject
{
    Q_OBJECT

private slots:
    void theFirstRunOffersEveryAgent()
    {
        TestCore core;
        const auto homes = agentHomesIn(core);
        must(writeFileAtomically(
            core.path("codex/sessions/rollout-1.jsonl"),
            R"({"type": "session_meta", "payload": {"id": "s", "timestamp": 1.7e9}})"
            "\n"
            R"({"type": "event_msg", "payload": {"type": "user_message", "message": "My bike is green"}})"));
        TestWindow window(core);
        window->welcome();
        QVERIFY(window.named<QCheckBox>("Import its 1 session")->isChecked());
        QTRY_VERIFY(window.find<QCheckBox>("Claude Code") && !window.find<QCheckBox>("Claude Code")->isEnabled());
        const auto *changes = window.named<DiffView>("What will change");
        VERIFY_HAS(changes->toPlainText(), "hook gemini-cli");
        window.click("Gemini CLI");
        VERIFY_LACKS(changes->toPlainText(), "hook gemini-cli");
        VERIFY_HAS(changes->toPlainText(), "+[mcp_servers.memory-os]");
        QVERIFY(!QFileInfo::exists(core.path("codex/hooks.json")));

        window.click("Apply");
        QTRY_VERIFY(core.ask("What colour is my bike?").contains("green"));
        QVERIFY(QFileInfo::exists(core.path("codex/hooks.json")));
        QVERIFY(!QFileInfo::exists(core.path("gemini/.gemini/settings.json")));
        window.click("Connect");
        QTRY_VERIFY(QFileInfo::exists(core.path("hermes/plugins/memoryos")));
        QTRY_VERIFY(window.text().contains("Codex is not using this memory"));
    }

    void untickingDisconnects()
    {
        TestCore core;
        const auto homes = agentHomesIn(core);
        TestWindow window(core);
        window.click("Connect Agents…");
        window.click("Hermes");
        window.click("Gemini CLI");
        window.press(Qt::Key_Return);
        QTRY_VERIFY(window.text().contains("Codex is connected."));

        window.click("Connect Agents…");
        window.click("Codex");
        VERIFY_HAS(window.named<DiffView>("What will change")->toPlainText(), "-[mcp_servers.memory-os]");
        window.click("Apply");
        QTRY_VERIFY(!QFileInfo::exists(core.path("codex/hooks.json")));
    }

    void threePagesNameAndFilterByAgentAndProject()
    {
        TestCore core;
        core.advance(systemTime() - core.now() - 10);
        talkTo(core, "hermes", "orchard", "Prune the pears");
        talkTo(core, "codex", "orchard", "Graft the quinces");
        talkTo(core, "codex", "kiln", "Fire the glaze");
        must(core->projects().rename({}, "orchard", "Garden"));
        TestWindow window(core);
        QTRY_VERIFY(window.text().contains("Codex\nNot connected\n2 sessions\nJust now\nkiln, Garden"));
        window.choose("Project", "kiln");
        QTRY_VERIFY(!window.text().contains("Hermes\n") && window.text().contains("1 session\n"));
        QCOMPARE(must(core->health().activity(0, {.project = "Garden"})).begin()->second.turns, 2);

        for (const auto &[keys, list] : {std::pair("Ctrl+2", "Sessions"), std::pair("Ctrl+8", "Traces")}) {
            window.press(QKeySequence(keys));
            const auto *rows = window.named<QListView>(list);
            window.choose("Agent", "Codex");
            QTRY_COMPARE(rows->model()->rowCount(), 2);
            window.choose("Project", "Garden");
            QTRY_COMPARE(rows->model()->rowCount(), 1);
            VERIFY_HAS(rowText(rows, 0), "quinces");
            clickRow(window.named<QListView>(list), 0);
            QTRY_VERIFY(window.text().contains("Codex · Garden"));
        }
    }

    void aReplyIsShownUnderItsOwnAgentsName()
    {
        const std::map<QString, QString> titles{{"hermes", "Hermes"}, {"codex", "Codex"}, {"", "Assistant"}};
        for (const auto &[client, title] : titles) {
            TestCore core;
            talkTo(core, client, "orchard", "Prune the pears");
            TestWindow window(core);
            window.press(QKeySequence("Ctrl+2"));
            QTRY_COMPARE(window.conversation(), "Prune the pears|Noted.");
            QCOMPARE(window.messages().last()->accessibleName(), "Message from " + title);
        }
    }
};

TEST_SUITE(AgentsTest)

} // namespace mos::test

#include "agents_test.moc"
