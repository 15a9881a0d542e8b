#include "services/forget_undo.h"

#include "base/files.h"
#include "services/core.h"
#include "store/scopes.h"
#include "transfer/export_format.h"
#include "transfer/ledger_records.h"
#include "transfer/undo_records.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace mos {
namespace {

QJsonArray arrayOf(const QSet<QByteArray> &records)
{
    QJsonArray array;
    for (const QByteArray &record : records)
        array.append(QJsonDocument::fromJson(record).object());
    return array;
}

// A note that we took and nobody has edited is taken again, and anybody else's file is still there.
QJsonObject entryRecord(Database &db, const FabricFolders &folders, const FabricEntry &entry, bool keepsFile)
{
    QJsonObject record{{"place", static_cast<int>(entry.file.place)}, {"file", entry.file.name}, {"ref", entry.ref()}};
    const auto own = ownershipOf(db, entry.ref());
    if (keepsFile || (own && isUntouchedNote(entry, *own)))
        return record;
    record["text"] = TextFile(folders.read(entry.file).valueOr({})).text();
    if (own)
        record["written_in"] =
            exported::inScope({{"session_id", own->session}, {"timestamp", own->time}, {"copy", own->copy}},
                              scopeWithId(db, own->scopeId));
    return record;
}

Result<> putBackEntry(Core &core, const QJsonObject &record)
{
    const FabricFolders folders = core.scanner.folders();
    EntryFile file{static_cast<Place>(record["place"].toInt()), record["file"].toString()};
    const QString ref = record["ref"].toString();
    const auto lock = core.scanner.follower().lockFiles();
    Result<> done = core.store.write(Priority::Hook, [&](Database &db) {
        const auto present = entriesNamed(db, allScopeIds(db), ref);
        if (!present.empty() && folders.fileAt(folders.path(file))) // it was only trimmed, and may have been renamed
            file = present.front().file;
        if (const QJsonObject origin = record["written_in"].toObject(); !origin.isEmpty() && !ownershipOf(db, ref))
            saveOwnership(db, {.ref = ref,
                               .time = origin["timestamp"].toDouble(),
                               .scopeId = ensureScopeId(db, exported::scopeOf(origin)),
                               .session = origin["session_id"].toString(),
                               .folder = folders.folder(file.place),
                               .copy = origin["copy"].toString()});
    });
    if (const QString text = record["text"].toString(); done && !text.isEmpty()) {
        const auto path = folders.writablePath(file);
        done = path ? writeFileAtomically(*path, text.toUtf8(),
                                          file.place == Place::Private ? Access::OwnerOnly : Access::AsItWas)
                    : path.error();
    }
    return done && folders.fileAt(folders.path(file)) ? core.scanner.read(folders, {file}) : done;
}

// Lines that have been changed since stay as they are now.
Result<> putBackPages(Core &core, const QJsonObject &records)
{
    VaultWriter writer = core.curator.writer();
    const QJsonObject pages = records["pages"].toObject();
    for (auto page = pages.begin(); page != pages.end(); ++page) {
        const Patch patch = Patch::fromJson(page->toString());
        if (auto done = patch.isEmpty()
                            ? Result<>()
                            : writer.applyUnrecorded({.file = page.key(), .patch = patch}, [](Database &) {});
            !done && done.error().isTransient())
            return done;
    }
    return pages.isEmpty() ? Result<>() : core.wiki.reread(pages.keys());
}

} // namespace

QSet<QByteArray> ForgetUndo::ledgerRecords(Database &db) const
{
    QSet<QByteArray> records;
    const RecordSink sink = [&](const QJsonObject &record) {
        records << QJsonDocument(record).toJson(QJsonDocument::Compact);
    };
    exportTombstones(db, sink);
    exportCuration(db, m_core.wiki.vault().root(), sink);
    return records;
}

QStringList ForgetUndo::bullets() const
{
    return CreativeText(m_core.workspace.read(m_profile, WorkspaceFile::Creative).valueOr({}).text).bullets();
}

Result<> ForgetUndo::noteBefore(const ForgetPlan &plan)
{
    m_profile = plan.scopes.front().profile;
    m_bullets = bullets();
    for (const Note &note : plan.learned.notes) // these come back with their notes
        m_bullets.removeAll(CreativeText::bulletFor(note.summary));
    const FabricFolders folders = m_core.scanner.folders();
    const VaultWriter writer = m_core.curator.writer();
    return m_core.store.read([&](Database &db) {
        m_ledger = ledgerRecords(db);
        m_records = undoRecordsOf(db, plan);
        QJsonArray entries;
        for (const auto &[entry, keepsFile] : plan.entries.entries)
            entries.append(entryRecord(db, folders, entry, keepsFile));
        for (const FabricEntry &entry : plan.entries.trimmed)
            entries.append(entryRecord(db, folders, entry, false));
        m_records["entries"] = entries;
        if (!plan.reachesWiki())
            return;
        for (const QString &file :
             db.texts("SELECT DISTINCT file FROM wiki_sections WHERE vault = ? AND file != ''", writer.vault().root()))
            m_pages[file] = writer.text(file).valueOr({});
        QJsonObject pages;
        for (const auto *list : {&plan.pages, &plan.curatedPages}) {
            for (const PageHead &page : *list) {
                m_pages[page.file] = writer.text(page.file).valueOr({});
                pages[page.file] = QString();
            }
        }
        m_records["pages"] = pages;
    });
}

Result<> ForgetUndo::noteAfter()
{
    const VaultWriter writer = m_core.curator.writer();
    QJsonObject pages = m_records["pages"].toObject();
    for (const auto &[file, before] : m_pages) {
        if (const FileText after = writer.text(file).valueOr(before); after != before)
            pages[file] = Patch::between(after, before).toJson();
    }
    m_records["pages"] = pages;
    m_bullets.removeIf([left = bullets()](const QString &bullet) { return left.contains(bullet); });
    m_records["bullets"] = QJsonArray::fromStringList(m_bullets);
    return m_core.store.read([&](Database &db) {
        const QSet<QByteArray> now = ledgerRecords(db);
        m_records["added"] = arrayOf(now - m_ledger);
        m_records["removed"] = arrayOf(m_ledger - now);
    });
}

QJsonArray ForgetUndo::tombstonesIn(const QJsonObject &records)
{
    QJsonArray tombstones;
    for (const auto &record : records["added"].toArray()) {
        if (isTombstoneRecord(record.toObject()))
            tombstones.append(record);
    }
    return tombstones;
}

Result<> ForgetUndo::apply(Core &core, const Scope &scope, const QJsonObject &records)
{
    const auto curationPause = core.curator.pause();
    const auto notesPause = core.notes.pause();
    const QString vault = core.wiki.vault().root();
    Result<> done = core.index.write(Priority::Hook, [&](Database &db, PassageBatch &passages) {
        for (const auto &record : records["added"].toArray())
            removeLedgerRecord(db, vault, record.toObject());
        for (const auto &record : records["removed"].toArray())
            importLedgerRecord(db, vault, record.toObject());
        SessionTransaction transaction(db, passages, core.now());
        return putBack(transaction, records);
    });
    for (const auto &entry : records["entries"].toArray())
        done = done ? putBackEntry(core, entry.toObject()) : done;
    if (done)
        done = putBackPages(core, records);
    const QStringList bullets = records["bullets"].toVariant().toStringList();
    if (!done || bullets.isEmpty())
        return done;
    return core.workspace.changeCreative(scope.profile, [&](CreativeText &creative) {
        for (const QString &bullet : bullets)
            creative.add(CreativeText::Section::Learnings, bullet);
    });
}

} // namespace mos
