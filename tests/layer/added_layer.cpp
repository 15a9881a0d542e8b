// Adds a layer from outside core/, as docs/architecture.md tells how to.
#include "api/json_rpc.h"
#include "api/services/health_service.h"
#include "automation/backup/restore.h"
#include "base/files.h"
#include "base/settings.h"
#include "memory/layer_registry.h"
#include "search/passage_index.h"
#include "store/scopes.h"

#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace mos::test {

inline const Source bookmarkSource = declareSource(9, "bookmarks", {});

class BookmarkLayer : public MemoryLayer
{
public:
    explicit BookmarkLayer(const LayerContext &context) : MemoryLayer(bookmarkSource), m_context(context) {}

    static std::vector<Tool> tools()
    {
        return {{"bookmark_add",
                 "bookmarks",
                 "Keep a bookmark.",
                 {{"text", property("string", "What it is.")}},
                 {"text"},
                 storingTool<add>}};
    }

    void prepare(Database &db) const override
    {
        db.run("CREATE TABLE IF NOT EXISTS bookmarks (id INTEGER PRIMARY KEY AUTOINCREMENT, scope_id, time, text)");
    }

    std::vector<TextRecord> records(Database &db) const override
    {
        return readAll(db.query("SELECT id, scope_id, time, text FROM bookmarks"), [](const Rows &row) {
            return TextRecord{row.integer(0), row.integer(1), row.real(2), row.text(3)};
        });
    }

protected:
    qint64 insert(Database &db, const TextRecord &record) const override
    {
        return db.insert("INSERT INTO bookmarks VALUES (NULL, ?, ?, ?)", record.scopeId, record.time, record.text);
    }

    void remove(Database &db, qint64 id) const override { db.run("DELETE FROM bookmarks WHERE id = ?", id); }

private:
    static Reply add(ToolCall &call)
    {
        const auto &layer = call.layers.get<BookmarkLayer>();
        const QString text = call.arguments.requiredText("text");
        if (!call.arguments)
            return call.arguments.error();
        return layer.m_context.index.write(Priority::Hook, [&](Database &db, PassageBatch &passages) {
            const TextRecord record{0, ensureScopeId(db, call.caller.scope), layer.m_context.clock(), text};
            return QJsonObject{{"id", layer.store(db, passages, record)}};
        });
    }

    LayerContext m_context;
};

// A home, used through the socket's methods.
class Memory
{
public:
    Memory()
    {
        check(Settings(home()).set(setting::embeddingProvider, "none"));
        open();
    }

    [[nodiscard]] Home home() const { return Home(m_folder.filePath("home")); }
    [[nodiscard]] QString path(const QString &name) const { return m_folder.filePath(name); }

    QJsonObject reply(const QString &method, const QJsonObject &params = {})
    {
        const QJsonObject request{{"jsonrpc", "2.0"}, {"id", 1}, {"method", method}, {"params", params}};
        return QJsonDocument::fromJson(answerRequest(*m_services, {}, QJsonDocument(request).toJson())).object();
    }

    QJsonObject call(const QString &method, const QJsonObject &params = {})
    {
        const QJsonObject answer = reply(method, params);
        if (!answer.contains(u"result"))
            qFatal("%s", QJsonDocument(answer).toJson().constData());
        settle();
        return answer["result"].toObject();
    }

    QJsonObject tool(const QString &name, const QJsonObject &arguments, const QJsonObject &scope = {})
    {
        return call("tools.call", {{"name", name}, {"arguments", arguments}, {"scope", scope}});
    }

    QJsonObject ask(const QJsonObject &scope = {})
    {
        return call("pre_llm_call", {{"session_id", QString::number(++m_sessions)},
                                     {"scope", scope},
                                     {"user_message", "Where is the kiln firing schedule?"}});
    }

    QString recalled(const QJsonObject &scope = {}) { return ask(scope).value(u"context").toString(); }

    void restore(const QString &backup)
    {
        m_services.reset();
        const auto read = Backup::read(backup);
        check(read ? restoreBackup(home(), *read, systemTime()) : notFound(backup));
        open();
    }

    // In another process: closing the database file in this one would drop SQLite's locks on it.
    [[nodiscard]] bool holds(const QString &text) const
    {
        return QProcess::execute("grep", {"-rqaF", text, home().path()}) != 1;
    }

private:
    static void check(const auto &result)
    {
        if (!result)
            qFatal("%s", qPrintable(result.error().message));
    }

    void open()
    {
        auto opened = Services::open({home()});
        check(opened);
        m_services = std::move(*opened);
        settle();
    }

    void settle()
    {
        if (!QTest::qWaitFor([this] { return m_services->status().valueOr({}).jobs.pending == 0; }, 60'000))
            qFatal("The jobs did not finish");
    }

    QTemporaryDir m_folder;
    std::unique_ptr<Services> m_services;
    int m_sessions = 0;
};

class AddedLayerTest : public QObject
{
    Q_OBJECT

    static inline const QString kiln = "The kiln firing schedule is on the Okapi shelf.";

    // The message has the same id as the bookmark.
    static void fill(Memory &memory)
    {
        memory.call("post_llm_call",
                    {{"session_id", "s"}, {"user_message", "My bike is green."}, {"assistant_response", "Noted."}});
        QCOMPARE(memory.tool("bookmark_add", {{"text", kiln}})["id"], 1);
    }

private slots:
    void initTestCase() { registerLayer<BookmarkLayer>(); }

    void isRecalledTracedAndSearched()
    {
        Memory memory;
        fill(memory);
        const QJsonObject answer = memory.ask();
        QVERIFY2(answer["context"].toString().contains("bookmarks: “" + kiln),
                 qPrintable(answer["context"].toString()));
        const QJsonValue candidate =
            memory.call("traces.get", {{"trace_id", answer["trace_id"]}}).value(u"candidates")[0];
        QCOMPARE(candidate["source"], "bookmarks");
        QCOMPARE(candidate["id"], 1);
        const QJsonValue hit =
            memory.tool("memory_search", {{"query", "kiln"}, {"source", "bookmarks"}}).value(u"results")[0];
        QCOMPARE(hit["text"], kiln);
        QVERIFY(hit["session_id"].isUndefined());
    }

    void keepsToItsScopeAndIsMasked()
    {
        Memory memory;
        fill(memory);
        const QJsonObject guest{{"user", "telegram:7"}};
        QCOMPARE(memory.recalled(guest), "");
        QVERIFY(memory.reply("forget", {{"source", "bookmarks"}, {"id", 1}, {"scope", guest}}).contains(u"error"));
        memory.tool("bookmark_add", {{"text", "The Tapir login has the password Xk29pqLm7w"}}, guest);
        QVERIFY(memory.holds("Tapir") && !memory.holds("Xk29pqLm7w"));
        memory.call("forget", {{"person", "telegram:7"}});
        QVERIFY(!memory.holds("Tapir") && memory.holds("Okapi"));
    }

    void isExportedAndImportedOnce()
    {
        Memory memory;
        fill(memory);
        memory.call("export", {{"path", memory.path("all.jsonl")}});
        Memory other;
        for (int times = 0; times < 2; ++times)
            other.call("import.start", {{"path", memory.path("all.jsonl")}});
        QVERIFY(other.recalled().contains(kiln));
        QCOMPARE(other.call("forget", {{"text", "Okapi"}, {"dry_run", true}})["removed"], 1);
    }

    void isForgottenForGood_data()
    {
        QTest::addColumn<QJsonObject>("target");
        QTest::newRow("by its id") << QJsonObject{{"source", "bookmarks"}, {"id", 1}};
        QTest::newRow("by a word") << QJsonObject{{"text", "okapi"}};
    }

    void isForgottenForGood()
    {
        QFETCH(QJsonObject, target);
        Memory memory;
        fill(memory);
        QVERIFY(memory.recalled().contains(kiln));
        memory.call("export", {{"path", memory.path("all.jsonl")}});
        memory.call("backup.create");
        const QString outside = memory.call("backup.create", {{"folder", memory.path("stick")}})["path"].toString();

        QCOMPARE(memory.call("forget", target)["removed"], 1);
        QVERIFY(!memory.holds("Okapi"));
        memory.call("import.start", {{"path", memory.path("all.jsonl")}});
        QCOMPARE(memory.recalled(), "");
        memory.restore(outside);
        QVERIFY(!memory.holds("Okapi"));
        QCOMPARE(memory.tool("memory_search", {{"query", "bike"}}).value(u"results")[0]["text"], "My bike is green.");
    }

    void isHiddenByAnAgentAndBroughtBack()
    {
        Memory memory;
        fill(memory);
        QCOMPARE(memory.tool("memory_forget", {{"text", "Okapi"}})["forgotten"], 1);
        QCOMPARE(memory.recalled(), "");
        memory.call("hidden.undo", {{"id", memory.call("hidden.list").value(u"items")[0]["id"]}});
        QVERIFY(memory.recalled().contains(kiln));
    }

    void noAgentIsNeeded()
    {
        Memory memory;
        QCOMPARE(memory.reply("hermes.connect").value(u"error")["code"], MethodNotFound);
        QVERIFY(memory.reply("import.start", {{"path", memory.path("state.db")}}).contains(u"error"));
    }
};

} // namespace mos::test

QTEST_GUILESS_MAIN(mos::test::AddedLayerTest)
#include "added_layer.moc"
