#include "automation/transfer/memory_export.h"

#include "automation/backup/ledger_records.h"
#include "base/copying.h"
#include "base/files.h"
#include "base/version.h"
#include "memory/export_format.h"
#include "memory/layer_registry.h"
#include "recall/lesson.h"
#include "store/scopes.h"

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

class FileExporter : public Exporter
{
public:
    // With no folder, there is no Markdown.
    FileExporter(Database &snapshot, QSaveFile &file, QString folder, const CancellationToken &cancellation)
        : Exporter(snapshot), m_file(file), m_folder(std::move(folder)), m_cancellation(cancellation)
    {}

    Result<ExportReport> run(const LayerRegistry &layers, const QString &vault, double now)
    {
        add({{"record", exported::headerKind},
             {"format", exported::format},
             {"version", productVersion()},
             {"timestamp", now},
             {"keys", ledgerKeys(db)}});
        for (const QString &user : ownerAliases(db))
            add({{"record", "owner"}, {"user", user}});
        for (const auto &layer : layers.all())
            layer->exportTo(*this);
        for (const auto &lesson : lessonRecords(db))
            add(lesson.toObject());
        const RecordSink sink = [this](const QJsonObject &record) { add(record); };
        exportTombstones(db, sink);
        exportPauses(db, now, sink);
        exportCuration(db, vault, sink);
        add({{"record", "end"}});
        return m_outcome ? Result(report) : m_outcome.error();
    }

    void fail(const Error &error) override { m_outcome = m_outcome ? error : m_outcome; }

    bool goesOn() override
    {
        if (m_outcome && m_cancellation.isCancelled())
            m_outcome = interrupted();
        return static_cast<bool>(m_outcome);
    }

    void add(const QJsonObject &record) override
    {
        if (m_outcome && m_file.write(QJsonDocument(record).toJson(QJsonDocument::Compact) + '\n') < 0)
            m_outcome = failureOf(m_file);
    }

    void addMarkdown(const QString &name, const std::function<QString()> &text) override
    {
        if (m_folder.isEmpty() || !m_outcome)
            return;
        QFile file(m_folder + '/' + name);
        m_outcome = makeFolder(QFileInfo(file).path());
        if (m_outcome && (!file.open(QIODevice::WriteOnly) || file.write(text().toUtf8()) < 0 || !file.flush()))
            m_outcome = failureOf(file);
    }

private:
    QSaveFile &m_file;
    QString m_folder;
    const CancellationToken &m_cancellation;
    Result<> m_outcome;
};

} // namespace

Result<ExportReport> exportMemory(Database &db, const LayerRegistry &layers, const QString &vault, const QString &path,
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
    auto report = FileExporter(db, file, folder, cancellation).run(layers, vault, now);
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
