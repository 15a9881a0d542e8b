#include "api/services/forget_undo.h"

#include "automation/backup/ledger_records.h"
#include "automation/curation/curator.h"
#include "automation/learning/note_writer.h"
#include "automation/upkeep/undo_records.h"
#include "base/files.h"
#include "layers/fabric/records/scanner.h"
#include "layers/wiki/records/vault_scanner.h"
#include "layers/workspace/records/workspace.h"
#include "memory/export_format.h"
#include "memory/layer_registry.h"
#include "search/passage_index.h"
#include "store/scopes.h"
#include "store/store.h"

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

Result<> putBackEntry(const ForgetUndo::Parts &parts, const QJsonObject &record)
{
    const FabricFolders folders = parts.scanner.folders();
    EntryFile file{static_cast<Place>(record["place"].toInt()), record["file"].toString()};
    const QString ref = record["ref"].toString();
    const auto lock = parts.scanner.lockFiles();
    Result<> done = parts.store.write(Priority::Hook, [&](Database &db) {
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
    return done && folders.fileAt(folders.path(file)) ? parts.scanner.read(folders, {file}) : done;
}

// Lines that have been changed since stay as they are now.
Result<> putBackPages(const ForgetUndo::Parts &parts, const QJsonObject &records)
{
    VaultWriter writer = parts.curator.writer();
    const QJsonObject pages = records["pages"].toObject();
    for (auto page = pages.begin(); page != pages.end(); ++page) {
        const Patch patch = Patch::fromJson(page->toString());
        if (auto done = patch.isEmpty()
                            ? Result<>()
                            : writer.applyUnrecorded({.file = page.key(), .patch = patch}, [](Database &) {});
            !done && done.error().isTransient())
            return done;
    }
    return pages.isEmpty() ? Result<>() : parts.wiki.reread(pages.keys());
}

} // namespace

QSet<QByteArray> ForgetUndo::ledgerRecords(Database &db) const
{
    QSet<QByteArray> records;
    const RecordSink sink = [&](const QJsonObject &record) {
        records << QJsonDocument(record).toJson(QJsonDocument::Compact);
    };
    exportTombstones(db, sink);
    exportCuration(db, m_parts.wiki.vault().root(), sink);
    return records;
}

QStringList ForgetUndo::bullets() const
{
    return CreativeText(m_parts.workspace.read(m_profile, WorkspaceFile::Creative).valueOr({}).text).bullets();
}

Result<> ForgetUndo::noteBefore(const ForgetPlan &plan)
{
    m_profile = plan.scopes.front().profile;
    m_bullets = bullets();
    for (const Note &note : plan.learned.notes) // these come back with their notes
        m_bullets.removeAll(CreativeText::bulletFor(note.summary));
    const FabricFolders folders = m_parts.scanner.folders();
    const VaultWriter writer = m_parts.curator.writer();
    return m_parts.store.read([&](Database &db) {
        m_ledger = ledgerRecords(db);
        m_records = undoRecordsOf(db, plan);
        QJsonArray entries;
        for (const auto &[entry, keepsFile] : plan.entries.entries)
            entries.append(entryRecord(db, folders, entry, keepsFile));
        for (const FabricEntry &entry : plan.entries.trimmed)
            entries.append(entryRecord(db, folders, entry, false));
        m_records["entries"] = entries;
        m_records["others"] = toJsonArray(
            plan.records, [&](const auto &each) { return m_parts.layers.of(each.first).toJson(db, each.second); });
        m_records["lessons"] = lessonRecords(
            db, [&, erased = plan.erasedRecords()](const Lesson &lesson) { return plan.takes(lesson, erased); });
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
    const VaultWriter writer = m_parts.curator.writer();
    QJsonObject pages = m_records["pages"].toObject();
    for (const auto &[file, before] : m_pages) {
        if (const FileText after = writer.text(file).valueOr(before); after != before)
            pages[file] = Patch::between(after, before).toJson();
    }
    m_records["pages"] = pages;
    m_bullets.removeIf([left = bullets()](const QString &bullet) { return left.contains(bullet); });
    m_records["bullets"] = QJsonArray::fromStringList(m_bullets);
    return m_parts.store.read([&](Database &db) {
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

Result<> ForgetUndo::apply(const Parts &parts, const Scope &scope, const QJsonObject &records)
{
    const auto curationPause = parts.curator.pause();
    const auto notesPause = parts.notes.pause();
    const QString vault = parts.wiki.vault().root();
    Result<> done = parts.index.write(Priority::Hook, [&](Database &db, PassageBatch &passages) {
        for (const auto &record : records["added"].toArray())
            removeLedgerRecord(db, vault, record.toObject());
        for (const auto &record : records["removed"].toArray())
            importLedgerRecord(db, vault, record.toObject());
        for (const auto &each : records["others"].toArray()) {
            const QJsonObject record = each.toObject();
            if (const auto source = sourceNamed(record["record"].toString()))
                std::ignore =
                    parts.layers.of(*source).restore(db, passages, record); // it fails only for lack of a text
        }
        SessionTransaction transaction(db, passages, parts.clock());
        return putBack(transaction, records);
    });
    for (const auto &entry : records["entries"].toArray())
        done = done ? putBackEntry(parts, entry.toObject()) : done;
    if (done)
        done = putBackPages(parts, records);
    if (done) {
        done = parts.store.write(Priority::Hook, [&](Database &db) {
            for (const auto &lesson : records["lessons"].toArray())
                std::ignore = restoreLesson(db, lesson.toObject()); // it fails only for lack of a field
        });
    }
    const QStringList bullets = records["bullets"].toVariant().toStringList();
    if (!done || bullets.isEmpty())
        return done;
    return parts.workspace.changeCreative(scope.profile, [&](CreativeText &creative) {
        for (const QString &bullet : bullets)
            creative.add(CreativeText::Section::Learnings, bullet);
    });
}

} // namespace mos
