#include "transfer/memory_export.h"

#include "backup/copying.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/version.h"
#include "fabric/entry_queries.h"
#include "fabric/entry_table.h"
#include "facts/entities.h"
#include "facts/fact_reader.h"
#include "sessions/session_reader.h"
#include "store/scopes.h"
#include "text/frontmatter.h"
#include "text/markdown_fences.h"
#include "text/secrets.h"
#include "transfer/export_format.h"
#include "transfer/fact_record.h"
#include "transfer/ledger_records.h"
#include "transfer/session_markdown.h"
#include "transfer/session_record.h"
#include "wiki/page_table.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QSaveFile>
#include <QScopeGuard>

namespace mos {

namespace {

Error failureOf(const QFileDevice &file)
{
    return {ErrorCode::Storage, QObject::tr("Cannot write %1: %2.").arg(file.fileName(), file.errorString())};
}

// With every field that it has, known to us or not.
QString textOf(const FabricEntry &entry)
{
    if (!entry.problem.isEmpty())
        return entry.body + '\n';
    QStringList lines = {"---"};
    for (auto each = entry.fields.begin(); each != entry.fields.end(); ++each)
        lines << frontmatterLine(each.key(), each.value());
    return lines.join('\n') + "\n---\n\n" + entry.body + '\n';
}

class Exporter
{
public:
    // With no folder, there is no Markdown.
    Exporter(Database &db, QSaveFile &file, QString folder, const CancellationToken &cancellation)
        : m_db(db), m_file(file), m_folder(std::move(folder)), m_cancellation(cancellation)
    {}

    Result<ExportReport> run(const Workspace &workspace, const QString &vault, double now)
    {
        add({{"record", exported::headerKind},
             {"format", exported::format},
             {"version", productVersion()},
             {"timestamp", now},
             {"keys", ledgerKeys(m_db)}});
        for (const QString &user : ownerAliases(m_db))
            add({{"record", "owner"}, {"user", user}});
        addSessions();
        addFacts();
        addProjects();
        addEntries();
        addPages();
        addWorkspace(workspace);
        const RecordSink sink = [this](const QJsonObject &record) { add(record); };
        exportTombstones(m_db, sink);
        exportPauses(m_db, now, sink);
        exportCuration(m_db, vault, sink);
        add({{"record", "end"}});
        return m_outcome ? Result(m_report) : m_outcome.error();
    }

private:
    bool goesOn()
    {
        if (m_outcome && m_cancellation.isCancelled())
            m_outcome = interrupted();
        return static_cast<bool>(m_outcome);
    }

    void add(const QJsonObject &record)
    {
        if (m_outcome && m_file.write(QJsonDocument(record).toJson(QJsonDocument::Compact) + '\n') < 0)
            m_outcome = failureOf(m_file);
    }

    void addMarkdown(const QString &name, const std::function<QString()> &text)
    {
        if (m_folder.isEmpty() || !m_outcome)
            return;
        QFile file(m_folder + '/' + name);
        m_outcome = makeFolder(QFileInfo(file).path());
        if (m_outcome && (!file.open(QIODevice::WriteOnly) || file.write(text().toUtf8()) < 0 || !file.flush()))
            m_outcome = failureOf(file);
    }

    void addSessions()
    {
        static const QRegularExpression unsafe(R"([^\w-]+)");
        for (const qint64 id : m_db.integers("SELECT id FROM sessions ORDER BY id")) {
            if (!goesOn())
                return;
            const Session session = findSession(m_db, id).value_or(Session());
            add(sessionRecord(m_db, session));
            addMarkdown(QString("sessions/%1-%2-%3.md")
                            .arg(localTime(session.startedAt).date().toString(Qt::ISODate), QString::number(id),
                                 session.header.name.left(60).replace(unsafe, "-")),
                        [&] { return sessionAsMarkdown(session, messagesOf(m_db, id)); });
            ++m_report.sessions;
            m_report.messages += session.messageCount;
        }
    }

    void addProjects()
    {
        for (Rows rows = m_db.query("SELECT scope_id, name, label FROM projects WHERE name != label ORDER BY id");
             rows.next();)
            add(exported::inScope({{"record", "project"}, {"name", rows.text(1)}, {"shown_as", rows.text(2)}},
                                  scopeWithId(m_db, rows.integer(0))));
    }

    void addFacts()
    {
        std::map<QString, QString> lists; // by heading
        for (const Fact &fact : findFacts(m_db, m_db.integers("SELECT id FROM facts ORDER BY id"))) {
            add(factRecord(m_db, fact));
            const Scope scope = scopeWithId(m_db, fact.scopeId);
            lists[escapedForMarkdown(scope.profile + ' ' + scope.user) + ": " + factStateNames[fact.state]] +=
                QString("- %1 (%2, trust %3)\n")
                    .arg(escapedForMarkdown(fact.content), localTime(fact.time).date().toString(Qt::ISODate),
                         QString::number(fact.trust, 'f', 2));
            ++m_report.facts;
        }
        addMarkdown("facts.md", [&] {
            QString text = "# " + QObject::tr("Facts") + '\n';
            for (const auto &[heading, list] : lists)
                text += "\n## " + heading + "\n\n" + list;
            return text;
        });
        for (const qint64 id : m_db.integers("SELECT id FROM entity_names WHERE id = entity_id")) {
            const std::vector<EntityName> names = namesOfEntity(m_db, id);
            QJsonArray list;
            for (const EntityName &name : names)
                list.append(name.name);
            add(exported::inScope({{"record", "entity"}, {"names", list}}, scopeWithId(m_db, names.front().scopeId)));
        }
    }

    void addEntries()
    {
        forEachEntry(m_db, allScopeIds(m_db), [this](const FabricEntry &entry) {
            const bool isPrivate = entry.file.place == Place::Private;
            const QString name = maskSecrets(entry.file.name);
            QJsonObject record{{"record", "entry"},
                               {"file", name},
                               {"private", isPrivate},
                               {"timestamp", entry.time},
                               {"archived", isArchived(m_db, entry.id)},
                               {"text", textOf(entry)}};
            if (const auto own = ownershipOf(m_db, entry.ref()); own && !own->session.isEmpty())
                record["written_in"] = exported::inScope({{"session_id", own->session}, {"timestamp", own->time}},
                                                         scopeWithId(m_db, own->scopeId));
            add(record);
            addMarkdown((isPrivate ? "fabric-private/" : "fabric/") + name, [&] { return textOf(entry); });
            ++m_report.entries;
        });
    }

    void addPages()
    {
        for (const PageHead &page : pageHeads(m_db)) {
            const QString text = pageText(m_db, page.id);
            add({{"record", "page"}, {"file", maskSecrets(page.file)}, {"timestamp", page.time}, {"text", text}});
            addMarkdown("wiki/" + maskSecrets(page.file), [&] { return QString(text); });
            ++m_report.pages;
        }
    }

    void addWorkspace(const Workspace &workspace)
    {
        const auto addFile = [&](const QString &profile, WorkspaceFile file, const QString &unchanged) {
            const auto stored = workspace.read(profile, file);
            if (!stored && m_outcome)
                m_outcome = stored.error();
            else if (stored && stored->text != unchanged)
                add({{"record", "workspace"},
                     {"profile", profile},
                     {"file", workspaceFileNames[file]},
                     {"text", maskSecrets(stored->text)}});
        };
        addFile(defaultProfile, WorkspaceFile::GroundTruth, Workspace::defaultGroundTruth());
        for (const QString &profile :
             m_db.texts("SELECT profile FROM scopes WHERE profile != '' UNION SELECT ?", defaultProfile))
            addFile(profile, WorkspaceFile::Creative, {});
    }

    Database &m_db;
    QSaveFile &m_file;
    QString m_folder;
    const CancellationToken &m_cancellation;
    ExportReport m_report;
    Result<> m_outcome;
};

} // namespace

Result<ExportReport> exportMemory(Database &db, const Workspace &workspace, const QString &vault, const QString &path,
                                  double now, const CancellationToken &cancellation)
{
    const bool isOneFile = path.endsWith(u".jsonl", Qt::CaseInsensitive);
    if (const QFileInfo target(path);
        target.exists() &&
        (isOneFile || !target.isDir() || !QDir(path).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)))
        return invalidInput(QObject::tr("%1 exists already. Name a new file, or a new or empty folder.").arg(path));
    const QString folder = isOneFile ? QString() : freePath(path + ".partial");
    const auto cleanUp = qScopeGuard([&] {
        if (!folder.isEmpty())
            QDir(folder).removeRecursively();
    });
    if (const auto made = isOneFile ? Result<>() : makeFolder(folder, Access::OwnerOnly); !made)
        return made.error();

    QSaveFile file(isOneFile ? path : folder + '/' + exported::fileName);
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner))
        return failureOf(file);
    auto report = Exporter(db, file, folder, cancellation).run(workspace, vault, now);
    if (!report)
        return report;
    Result<> done = commitFile(file);
    if (done && !isOneFile)
        done = flushToDisk(folder);
    if (done && !isOneFile)
        done = moveTree(folder, path);
    report->file = isOneFile ? path : path + '/' + exported::fileName;
    return done ? report : done.error();
}

} // namespace mos
