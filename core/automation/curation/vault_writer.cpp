#include "automation/curation/vault_writer.h"

#include "automation/curation/page_text.h"
#include "automation/curation/section_table.h"
#include "layers/wiki/records/forgotten_text.h"
#include "text/secrets.h"

#include <QFile>

namespace mos {

Result<FileText> VaultWriter::text(const QString &file) const
{
    const auto stored = m_vault.read(file);
    if (stored)
        return FileText(stored->textWithLf());
    return stored.error().code == ErrorCode::NotFound ? Result(FileText()) : stored.error();
}

Result<> VaultWriter::checkKeepable(const QString &text)
{
    if (maskSecrets(text) != text)
        return invalidInput(QObject::tr("Those lines hold a secret, so they are left to you."));
    return m_store.read([&](Database &db) -> Result<> {
        if (ForgottenText(db).isIn(text))
            return invalidInput(QObject::tr("Those lines hold something that was forgotten."));
        return {};
    });
}

Result<qint64> VaultWriter::apply(PageChange change, const Bookkeeping &also)
{
    change.state = ChangeState::Applied;
    change.time = now();
    Result<> done = checkKeepable(change.file + '\n' + change.patch.wholeText());
    if (done)
        done = write(change.file, change.patch, [&](Database &db) {
            change.id = storePageChange(db, m_vault.root(), change);
            if (also)
                also(db);
        });
    if (done && change.patch.creates) // only now has the page an id, by which it is followed when it moves
        std::ignore = m_store.write(Priority::Bulk, [&](Database &db) { storePageChange(db, m_vault.root(), change); });
    return done ? Result(change.id) : done.error();
}

Result<qint64> VaultWriter::propose(PageChange change)
{
    change.time = now();
    if (const auto allowed = checkKeepable(change.file + '\n' + change.patch.wholeText()); !allowed)
        return allowed.error();
    return m_store.write(Priority::Bulk, [&](Database &db) {
        const auto same =
            db.integer("SELECT id FROM wiki_changes WHERE vault = ? AND state = 'proposed' AND file = ? AND patch = ?",
                       m_vault.root(), change.file, change.patch.toJson());
        return same ? *same : storePageChange(db, m_vault.root(), change);
    });
}

Result<> VaultWriter::applyUnrecorded(const PageChange &change, const Bookkeeping &also)
{
    const auto done = write(change.file, change.patch, also);
    const auto lock = m_scanner.lockFiles();
    return done ? m_scanner.read(m_vault, {change.file}) : done; // here the index cannot wait for a rescan
}

Result<> VaultWriter::setState(qint64 id, ChangeState state)
{
    auto change = m_store.read([&](Database &db) { return findPageChange(db, m_vault.root(), id); }).valueOr({});
    if (!change || change->patch.isEmpty())
        return notFound(QObject::tr("There is no change %1 in this vault.").arg(id));
    const bool applies = state == ChangeState::Applied;
    const bool wasApplied = std::exchange(change->state, state) == ChangeState::Applied;
    change->time = applies && !wasApplied ? now() : change->time;
    // Two proposals may each have made the page. The later one then adds its section.
    const std::vector<MarkedSection> sections = MarkedSection::allIn(change->patch.addedText());
    if (const FileText page = text(change->file).valueOr({}); applies && !wasApplied && change->patch.creates && page &&
                                                              isGenerated(*page) && sections.size() == 1 &&
                                                              !MarkedSection::find(*page, sections.front().key))
        change->patch = Patch::between(
            page, withChangeNoted(withSectionAdded(*page, sections.front()), change->origin, true, today()));
    const auto record = [&](Database &db) {
        storePageChange(db, m_vault.root(), *change);
        for (const MarkedSection &section : sections) {
            if (applies && !wasApplied)
                storeSection(db, m_vault.root(),
                             {section.key, section.kind, change->origin, change->file,
                              timeOfOrigin(change->origin, section.lines.join('\n'), now()), hashesOf(section.lines)});
            else if (state == ChangeState::Proposed)
                eraseSection(db, m_vault.root(), section.key);
        }
    };
    if (applies == wasApplied)
        return m_store.write(Priority::Hook, record);
    return write(change->file, applies ? change->patch : change->patch.reversed(), record);
}

Result<> VaultWriter::write(const QString &file, const Patch &patch, const Bookkeeping &record)
{
    const auto lock = m_scanner.lockFiles();
    if (m_scanner.vault().root() != m_vault.root())
        return interrupted();
    const auto present = m_scanner.checkPresent();
    const auto before = present ? text(file) : present.error();
    if (!before)
        return before.error();
    const auto after = patch.appliedTo(*before);
    // A page that has grown since it was made is not ours to delete.
    const QString archived = !after && patch.deletes && *before ? m_vault.freeName(archiveFolder + file) : QString();
    if (!after && archived.isEmpty())
        return invalidInput(file + ": " + after.error().message);

    // Inside the transaction, so that a file that cannot be written leaves no record.
    bool isChanged = false;
    auto done = m_store.write(Priority::Bulk, [&](Database &db) {
        record(db);
        const auto changed = after ? put(file, *after) : m_vault.move(file, archived);
        isChanged = static_cast<bool>(changed);
        return changed;
    });
    if (done) { // the change stands even if the index must wait for the next rescan
        std::ignore = m_scanner.read(m_vault, after ? QStringList{file} : QStringList{archived, file});
    } else if (isChanged && !(after ? put(file, *before) : m_vault.move(archived, file))) {
        return Error{done.error().code,
                     done.error().message + ' ' + QObject::tr("%1 has been changed all the same.").arg(file)};
    }
    return done;
}

Result<> VaultWriter::put(const QString &file, const FileText &text) const
{
    if (text)
        return m_vault.write(file, *text);
    if (QFile page(m_vault.path(file)); !page.remove())
        return Error{ErrorCode::Storage, QObject::tr("Cannot remove %1: %2.").arg(page.fileName(), page.errorString())};
    return {};
}

} // namespace mos
