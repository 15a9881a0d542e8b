#include "transfer/memory_import.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text_file.h"
#include "curation/forgotten_copies.h"
#include "curation/page_text.h"
#include "curation/schema.h"
#include "curation/section_table.h"
#include "fabric/entry_table.h"
#include "facts/entities.h"
#include "hermes/hermes_row.h"
#include "projects/projects.h"
#include "store/scopes.h"
#include "text/secrets.h"
#include "transfer/export_format.h"
#include "transfer/export_reader.h"
#include "transfer/fact_record.h"
#include "transfer/ledger_records.h"
#include "transfer/session_record.h"
#include "wiki/forgotten_text.h"
#include "wiki/page_table.h"

#include <QFileInfo>
#include <QJsonArray>

namespace mos {

namespace {

constexpr qint64 bytesPerTransaction = 128 << 10;

void setModified(const QString &path, const QJsonValue &timestamp)
{
    const auto time = timeOf(timestamp);
    if (QFile file(path); time && file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly))
        file.setFileTime(QDateTime::fromMSecsSinceEpoch(static_cast<qint64>(*time * 1000)),
                         QFile::FileModificationTime);
}

class MemoryImport
{
public:
    MemoryImport(const QString &path, const ImportTarget &target, RunningJob &job)
        : m_reader(path), m_target(target), m_job(job), m_folders(target.fabric.folders()), m_vault(target.wiki.vault())
    {}

    Result<> run()
    {
        const auto header = m_reader.open();
        Result<> done = !header ? header.error() : write([&](Database &db, PassageBatch &) {
            m_intoEmpty = m_job.job().progress["into_empty"].toBool(
                !db.integer("SELECT 1 FROM sessions UNION ALL SELECT 1 FROM facts UNION ALL SELECT 1 FROM entries"));
            adoptLedgerKeys(db, header->value(u"keys").toObject());
        });
        while (done && !m_reader.atEnd())
            done = m_job.shouldStop() ? interrupted() : readSome();
        if (!done)
            return done;
        if (!m_sawEnd)
            m_progress.addProblem(QObject::tr("The export is cut short: its last record is missing."));
        return write([&](Database &db, PassageBatch &) { m_facts.link(db); });
    }

private:
    struct Record
    {
        qint64 line;
        QString kind;
        QJsonObject fields;
    };

    Result<> write(const std::function<void(Database &, PassageBatch &)> &work)
    {
        return m_target.index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
            work(db, passages);
            m_progress.fraction = m_reader.fraction();
            QJsonObject saved = m_progress.toJson();
            saved["into_empty"] = m_intoEmpty;
            return m_job.saveProgress(db, saved);
        });
    }

    void report(qint64 line, const Result<> &outcome)
    {
        if (!outcome)
            m_progress.addProblem(QObject::tr("Left out line %1: %2.")
                                      .arg(QString::number(line), outcome.error().message.chopped(
                                                                      outcome.error().message.endsWith('.') ? 1 : 0)));
    }

    // A file's record ends a part, since it is not written within a transaction.
    Result<> readSome()
    {
        std::vector<Record> records;
        std::optional<Record> file;
        for (const qint64 first = m_reader.position();
             !file && m_reader.position() - first < bytesPerTransaction && !m_reader.atEnd();) {
            const auto fields = m_reader.next();
            const QString kind = fields.valueOr({}).value(u"record").toString();
            if (!fields)
                report(m_reader.line(), fields.error());
            else if (kind == u"entry" || kind == u"page" || kind == u"workspace")
                file = Record{m_reader.line(), kind, *fields};
            else
                records.push_back({m_reader.line(), kind, *fields});
        }
        Result<> done = records.empty() ? Result<>() : write([&](Database &db, PassageBatch &passages) {
            SessionTransaction transaction(db, passages, m_target.clock());
            for (const Record &record : records)
                report(record.line, store(transaction, record));
        });
        if (!done || !file)
            return done;
        done = file->kind == u"entry"
                   ? storeEntry(file->fields)
                   : (file->kind == u"page" ? storePage(file->fields) : storeWorkspace(file->fields));
        if (!done && done.error().isTransient())
            return done;
        report(file->line, done);
        return {};
    }

    Result<> store(SessionTransaction &transaction, const Record &record)
    {
        Database &db = transaction.db;
        if (record.kind == u"session")
            return importSession(
                transaction, record.fields,
                [this](const Scope &scope) {
                    return m_folders.folder(scope == Scope() ? Place::Home : Place::Private);
                },
                m_progress);
        if (record.kind == u"fact") {
            FactEditor editor(db, transaction.passages, transaction.now);
            return m_facts.add(editor, transaction.tombstones, record.fields, m_progress);
        }
        // Who shares the owner's memory is not for a file to change in a home that is in use.
        if (const QString user = record.fields["user"].toString(); record.kind == u"owner")
            return m_intoEmpty && !transaction.tombstones.forgottenAt(tombstoneOfOwner(user)) ? addOwnerAlias(db, user)
                                                                                              : Result<>();
        if (record.kind == u"entity")
            storeEntity(transaction, record.fields);
        else if (record.kind == u"project")
            storeProject(transaction, record.fields);
        else if (isLedgerRecord(record.kind))
            storeLedger(db, record);
        else if (record.kind == u"end")
            m_sawEnd = true;
        else
            return invalidInput(QObject::tr("its kind of record is missing or unknown"));
        return {};
    }

    void storeLedger(Database &db, const Record &record)
    {
        if (isTombstoneRecord(record.fields) || m_intoEmpty)
            importLedgerRecord(db, m_vault.root(), record.fields);
    }

    void storeProject(SessionTransaction &transaction, const QJsonObject &record)
    {
        Database &db = transaction.db;
        const QString label = projectNameOf(record["shown_as"].toString());
        const qint64 scopeId = findScopeId(db, exported::scopeOf(record)).value_or(0);
        // One that was renamed here stays as it is.
        if (!label.isEmpty() && !transaction.tombstones.holdsPhrase(scopeId, label, 0))
            db.run("UPDATE projects SET label = ? WHERE scope_id = ? AND name = ? AND label = name", label, scopeId,
                   record["name"].toString());
    }

    void storeEntity(SessionTransaction &transaction, const QJsonObject &record) const
    {
        Database &db = transaction.db;
        const qint64 scopeId = reserveScopeId(db, exported::scopeOf(record));
        qint64 entityId = 0;
        for (const QString &name : m_intoEmpty ? record["names"].toVariant().toStringList() : QStringList()) {
            if (name != maskSecrets(name) || name.trimmed().isEmpty() ||
                transaction.tombstones.holdsPhrase(scopeId, name, 0))
                continue;
            const qint64 nameId = ensureName(db, scopeId, name).id;
            entityId = entityId == 0 ? nameId : entityId;
            moveName(db, nameId, entityId);
        }
    }

    Result<> storeEntry(const QJsonObject &record)
    {
        const EntryFile file{record["private"].toBool() ? Place::Private : Place::Home, record["file"].toString()};
        if (m_folders.fileAt(m_folders.path(file)) != file)
            return invalidInput(QObject::tr("its file's name is not one that an entry can have"));
        const QString text = maskSecrets(record["text"].toString());
        FabricEntry entry = FabricEntry::parse(file, text, timeOf(record["timestamp"]).value_or(0));
        const auto lock = m_target.fabric.follower().lockFiles();
        bool isWanted = false;
        Result<> done = write([&](Database &db, PassageBatch &) {
            Tombstones tombstones(db);
            entry.scopeId = reserveScopeId(db, entry.wall().value_or(sharedScope));
            const bool isKnown =
                m_folders.status(file) || (!m_intoEmpty && !entriesNamed(db, {entry.scopeId}, entry.ref()).empty());
            isWanted = !isKnown && !wasForgotten(tombstones, entry, entry.time);
            m_progress.knownEntries += isKnown ? 1 : 0;
            if (const QJsonObject origin = record["written_in"].toObject(); isWanted && !ownershipOf(db, entry.ref()))
                saveOwnership(db, {.ref = entry.ref(),
                                   .time = origin["timestamp"].toDouble(),
                                   .scopeId = ensureScopeId(db, exported::scopeOf(origin)),
                                   .session = origin["session_id"].toString(),
                                   .folder = m_folders.folder(file.place),
                                   .copy = origin.isEmpty() ? file.name : QString()});
        });
        if (!done || !isWanted)
            return done;
        const auto path = m_folders.writablePath(file);
        done = path ? writeFileAtomically(*path, text.toUtf8(), Access::OwnerOnly) : path.error();
        if (!done)
            return done;
        setModified(*path, record["timestamp"]);
        ++m_progress.entries;
        done = m_target.fabric.read(m_folders, {file});
        return !done || !record["archived"].toBool() ? done : write([&](Database &db, PassageBatch &passages) {
            setArchived(db, passages, findEntry(db, file).value_or(FabricEntry()).id, true, m_target.clock());
        });
    }

    Result<> storePage(const QJsonObject &record)
    {
        const PageHead page{.file = record["file"].toString()};
        const auto path = m_vault.checkedPath(page.file);
        Result<> done = path ? m_target.wiki.checkPresent() : path.error();
        const auto lock = m_target.wiki.follower().lockFiles();
        QString text = maskSecrets(record["text"].toString());
        bool isUnwanted = false;
        bool hasOurSchema = false;
        if (done) {
            done = write([&](Database &db, PassageBatch &) {
                const auto known = findPage(db, page.file);
                ForgottenText forgotten(db);
                const bool isForgotten = forgotten.isIn(page.file) || forgotten.isPage(stableHash(text.toUtf8()));
                text = forgotten.leftOf(page.file, text);
                const QString whole =
                    std::exchange(text, withoutRetractedLines(db, text, timeOf(record["timestamp"]).value_or(0)));
                isUnwanted = isForgotten || (known && pageText(db, known->id) == text) ||
                             (text != whole && isGenerated(text) && isHollow(text));
                hasOurSchema = writtenSections(db, m_vault.root()).contains(Schema::file);
            });
        }
        if (!done || isUnwanted)
            return done;
        // A new vault has an index, a log and a schema of its own before it has pages.
        if (QFileInfo::exists(*path)) {
            const bool isOurs = page.file == Schema::file ? hasOurSchema : isGenerated(readTextFile(*path).valueOr({}));
            if (!m_intoEmpty || page.isArticle() || !isOurs)
                return invalidInput(QObject::tr("the vault has another %1, which stays as it is").arg(page.file));
            done = m_vault.move(page.file, m_vault.freeName(archiveFolder + page.file));
        }
        if (done)
            done = m_vault.write(page.file, text);
        if (!done)
            return done;
        setModified(*path, record["timestamp"]);
        ++m_progress.pages;
        return m_target.wiki.read(m_vault, {page.file});
    }

    Result<> storeWorkspace(const QJsonObject &record)
    {
        const auto file = workspaceFileNames.find(record["file"].toString());
        if (file != WorkspaceFile::Creative && file != WorkspaceFile::GroundTruth)
            return invalidInput(QObject::tr("its file is neither creative nor ground_truth"));
        const QString profile = exported::scopeOf(record).profile;
        const auto present =
            m_intoEmpty ? m_target.workspace.read(profile, file.value_or(WorkspaceFile::Creative)) : WorkspaceText();
        if (!present || !m_intoEmpty || (!present->text.isEmpty() && present->text != Workspace::defaultGroundTruth()))
            return present ? Result<>() : present.error();
        const auto saved = m_target.workspace.save(profile, file.value_or(WorkspaceFile::Creative),
                                                   maskSecrets(record["text"].toString()), std::nullopt);
        return saved ? Result<>() : saved.error();
    }

    ExportReader m_reader;
    const ImportTarget &m_target;
    RunningJob &m_job;
    FabricFolders m_folders;
    Vault m_vault;
    ImportProgress m_progress;
    FactRecordImport m_facts;
    bool m_intoEmpty = false;
    bool m_sawEnd = false;
};

} // namespace

Result<> importMemory(const QString &path, const ImportTarget &target, RunningJob &job)
{
    return MemoryImport(path, target, job).run();
}

} // namespace mos
