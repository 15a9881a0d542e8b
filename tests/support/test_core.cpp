#include "support/test_core.h"

#include "agents/hermes/hermes_host.h"
#include "api/host.h"
#include "api/services/health_service.h"
#include "api/services/hook_service.h"
#include "api/services/import_service.h"
#include "api/services/session_service.h"
#include "api/tools.h"
#include "base/files.h"
#include "layers/facts/fact_service.h"

#include <QJsonDocument>
#include <QProcess>

namespace mos::test {

double timeOn(const QString &isoDate)
{
    return static_cast<double>(QDateTime(QDate::fromString(isoDate, Qt::ISODate), QTime(12, 0)).toSecsSinceEpoch());
}

QJsonObject exportedSession(const QString &name, const QStringList &texts, double time, const QString &platform)
{
    QJsonArray messages;
    for (qsizetype i = 0; i < texts.size(); ++i) {
        messages.append(QJsonObject{{"role", i % 2 == 0 ? "user" : "assistant"},
                                    {"content", texts[i]},
                                    {"timestamp", time + static_cast<double>(i)}});
    }
    return {{"id", name}, {"source", platform}, {"started_at", time}, {"messages", messages}};
}

TestCore::TestCore(SearchLevel level) : m_level(level), m_now(timeOn("2026-06-17"))
{
    if (level != SearchLevel::Hybrid)
        must(Settings(Home(path("home"))).set(setting::embeddingProvider, "none"));
    else // a busy machine must not turn a test's prompt into a keyword one
        must(Settings(Home(path("home"))).set(setting::meaningWait, "60000"));
    restart();
}

void TestCore::letDaysPass(int days)
{
    for (; days > 0; days -= 30) {
        advance(1.0 * std::min(days, 30) * secondsPerDay);
        restart();
    }
}

void TestCore::restart()
{
    m_services.reset();
    m_services = must(Services::open({Home(path("home")), [this] { return now(); }, m_level != SearchLevel::Sqlite}));
    settle();
    if (const LevelInUse search = must(m_services->status()).search; search.level != m_level)
        qFatal("The search level is %s: %s", qPrintable(searchLevelName(search.level)), qPrintable(search.reason));
}

void TestCore::settle()
{
    if (!QTest::qWaitFor([this] { return must(m_services->status()).jobs.pending == 0; }, 120'000))
        qFatal("The jobs did not finish");
}

QString TestCore::newSession()
{
    return "session-" + QString::number(++m_counter);
}

bool TestCore::tell(const QString &text, const QString &reply, const QString &session, const Scope &scope)
{
    advance(1);
    const bool stored =
        must(m_services->hooks().storeTurn({{scope, session.isEmpty() ? newSession() : session, "cli"}, text, reply}));
    if (m_level == SearchLevel::Hybrid)
        settle();
    return stored;
}

void TestCore::teach(const QString &text, const QString &reply, const QString &session, const Scope &scope)
{
    const QString name = session.isEmpty() ? newSession() : session;
    tell(text, reply, name, scope);
    must(m_services->hooks().endSession({{scope, name, "cli"}}));
    settle();
}

qint64 TestCore::addFact(const QString &content, const Scope &scope)
{
    advance(1);
    return must(m_services->facts().add(scope, {}, {.content = content}));
}

FactDetail TestCore::fact(qint64 id)
{
    return must(m_services->factBrowser().detail(id));
}

QStringList TestCore::facts(FactState state)
{
    QStringList contents;
    FactBrowser &browser = m_services->factBrowser();
    for (const Fact &each : must(browser.facts(must(browser.ids({.state = state, .descending = false})))))
        contents << each.content;
    return contents;
}

Trace TestCore::trace(const QString &prompt, const QString &session, const Scope &scope)
{
    return must(m_services->hooks().recall({scope, session.isEmpty() ? newSession() : session, prompt, "cli"}));
}

QString TestCore::ask(const QString &prompt, const QString &session, const Scope &scope)
{
    return trace(prompt, session, scope).context;
}

QJsonValue TestCore::tool(const QJsonObject &arguments, const Scope &scope)
{
    return callTool(*m_services, {scope, {}, {}}, "memory_search", arguments);
}

QStringList TestCore::search(const QString &query, const Scope &scope)
{
    QStringList texts;
    for (const SearchResult &result : must(m_services->sessions().search({scope, query})))
        texts << result.passage.text;
    return texts;
}

QString TestCore::connectHermes(const QByteArray &config)
{
    const QString home = path("hermes");
    QDir().mkpath(home + "/memories");
    must(writeFileAtomically(home + "/config.yaml", config));
    must(HermesHost::in(m_services->agents()).connect(home));
    return home;
}

QString TestCore::writeExport(const QList<QJsonObject> &sessions)
{
    QByteArray lines;
    for (const QJsonObject &session : sessions)
        lines += QJsonDocument(session).toJson(QJsonDocument::Compact) + '\n';
    QString file = path(QString("export-%1.jsonl").arg(++m_counter));
    must(writeFileAtomically(file, lines));
    return file;
}

ImportProgress TestCore::import(const QList<QJsonObject> &sessions)
{
    const StartedImport started = must(m_services->imports().start(writeExport(sessions)));
    settle();
    return must(m_services->imports().progress(started.id));
}

qint64 TestCore::messageCount()
{
    return must(m_services->status()).stored.messages;
}

bool TestCore::homeContains(const QByteArray &text) const
{
    // In another process: closing the database file in this one would drop SQLite's locks on it.
    // It fails if a temporary file goes while it reads the folder.
    int status = 2;
    for (int tries = 0; tries < 5 && status == 2; ++tries)
        status = QProcess::execute("grep", {"-rqaiF", "--", QString::fromUtf8(text), path("home")});
    if (status != 0 && status != 1)
        qFatal("grep failed");
    return status == 0;
}

} // namespace mos::test
