#include "layers/fabric/fabric_forgetter.h"

#include "base/text_file.h"
#include "layers/fabric/records/entry_queries.h"
#include "store/scopes.h"
#include "text/frontmatter.h"

#include <QDir>

namespace mos {

namespace {

constexpr int scanTimeoutMs = 60'000;

std::vector<FabricEntry> trashedEntries(const FabricFolders &folders, const std::vector<Scope> &scopes)
{
    std::vector<FabricEntry> entries;
    for (const Place place : {Place::Home, Place::Chosen, Place::Private}) {
        for (const QString &name :
             folders.folder(place).isEmpty() ? QStringList() : entryNamesIn(folders.path(trashOf({place})))) {
            const EntryFile file = trashOf({place, name});
            FabricEntry entry = FabricEntry::parse(file, TextFile(folders.read(file).valueOr({})).textWithLf(), 0);
            if (std::ranges::count(scopes, entry.wall().value_or(sharedScope)) > 0)
                entries.push_back(std::move(entry));
        }
    }
    return entries;
}

// Whether a note of ours on a message that is still there has anything of what is forgotten.
bool isAffected(Database &db, const Ownership &own, qint64 messageId, const ErasureScope &erasure,
                const std::vector<Note> &notes)
{
    const bool isOfNote = std::ranges::any_of(notes, [&](const Note &note) {
        return note.messageId == messageId && !note.drawnFrom.empty() &&
               own.topicId == (note.kind == NoteKind::Note ? 0 : note.topic());
    });
    const auto cut = erasure.cuts.find(messageId);
    if (isOfNote || own.topicId != 0 || cut == erasure.cuts.end())
        return isOfNote;
    const auto entry = findEntry(db, own.entryId);
    return !entry || LostWords(cut->second.lostText(), cut->second.keptText()).areIn(entry->saidText());
}

// The notes that were drawn from the messages, and what an agent wrote among them.
std::map<QString, Ownership> ownedFromSessions(Database &db, const ErasureScope &erasure, const Learned &learned)
{
    std::vector<Note> notes = erasure.entryRef.isEmpty() ? learned.notes : std::vector<Note>();
    for (const auto &[before, after] : learned.trimmedNotes) {
        if (before.body != after.body || before.body.isEmpty())
            notes.push_back(before);
    }
    std::set<qint64> messageIds = erasure.messageIds;
    for (const Note &note : notes)
        messageIds.insert(note.messageId);
    for (const auto &[id, cut] : erasure.cuts)
        messageIds.insert(id);
    std::map<QString, Ownership> owned;
    for (const qint64 id : messageIds) {
        for (const QString &ref : refsDrawnFrom(db, id)) {
            const Ownership own = ownershipOf(db, ref).value_or(Ownership{ref});
            if (erasure.messageIds.contains(id) || isAffected(db, own, id, erasure, notes))
                owned.emplace(ref, own);
        }
    }
    for (const SessionSpan &span : erasure.spans) {
        for (const Ownership &own : writtenIn(db, erasure.scopeIds, span.session)) {
            if (span.holds(own.time))
                owned.emplace(own.ref, own);
        }
    }
    return owned;
}

bool nameHolds(QString stem, const ErasureScope &erasure)
{
    const QString slug = '-' + slugOf(stem, stem.size()) + '-';
    return std::ranges::any_of(erasure.slugs, [&](const QString &each) { return slug.contains('-' + each + '-'); }) ||
           (erasure.holdsText && (erasure.holdsText(stem) || erasure.holdsText(stem.replace('-', ' '))));
}

// Of the fields that say where it belongs, those that hold the text.
QStringList labelsHolding(const FabricEntry &entry, const ErasureScope &erasure)
{
    QStringList names = {field::project, field::sourceTool};
    names.removeIf([&](const QString &name) {
        const QString value = entry.value(name);
        return !erasure.holdsText || QStringList{unknownProject, quotedByRules, writtenByModel}.contains(value) ||
               !erasure.holdsText(value);
    });
    return names;
}

// Whether something is left of it without the sentences that hold the text. A note on a session is taken anew instead.
bool outlastsTrimming(FabricEntry entry, const Ownership &own, const TextTest &holds)
{
    if (own.sessionId == 0)
        entry.body = without(entry.body, sentencesHolding(entry.body, holds));
    return entry.id != 0 && entry.problem.isEmpty() && !entry.prose().isEmpty() && !holds(entry.saidText());
}

Result<QString> trimmedText(const QString &text, const FabricEntry &entry, const ErasureScope &erasure)
{
    const qsizetype begin = Frontmatter(text).bodyBegin;
    const QString body = text.sliced(begin);
    Result<QString> trimmed = QString(text.first(begin) + without(body, sentencesHolding(body, erasure.holdsText)));
    for (const QString &name : labelsHolding(entry, erasure)) {
        if (trimmed)
            trimmed = withField(*trimmed, name, name == field::project ? unknownProject : QString());
    }
    return trimmed;
}

} // namespace

std::set<qint64> noteIdsBehind(Database &db, const QString &ref)
{
    const std::vector<qint64> ids = db.integers(
        "SELECT n.id FROM own_entries o JOIN entry_sources USING (ref) JOIN notes n USING (message_id) "
        "WHERE ref = ? AND drawn_from != '[]' AND iif(o.topic_id = 0, kind = 'note', o.topic_id IN (n.id, n.topic_id))",
        ref);
    return {ids.begin(), ids.end()};
}

void FabricForgetter::catchUp()
{
    m_scanner.waitUntilCurrent(QDeadlineTimer(scanTimeoutMs));
}

EntryDeletions FabricForgetter::find(Database &db, const ErasureScope &erasure, const Learned &learned) const
{
    const FabricFolders folders = m_scanner.folders();
    const std::map<QString, Ownership> fromSessions = ownedFromSessions(db, erasure, learned);
    EntryDeletions pending{{}, {}, {}, fromSessions, {}, {}};
    const auto judge = [&](FabricEntry entry) {
        const auto own = ownershipOf(db, entry.ref());
        const bool isOurs = own && own->covers(folders.folder(entry.file.place));
        const bool isNamed = entry.ref() == erasure.entryRef;
        const bool isTheirs =
            erasure.users.contains(entry.wall().value_or(own ? scopeWithId(db, own->scopeId) : Scope()).user);
        const bool holdsIt =
            (erasure.holdsText && erasure.holdsText(entry.saidText())) || !labelsHolding(entry, erasure).isEmpty();
        const bool isMisnamed = nameHolds(entry.file.stem(), erasure) && !nameHolds(fileNameFor(entry), erasure);
        const bool mayStay = holdsIt ? own && isOurs && m_scanner.checkPresent(entry.file.place) &&
                                           outlastsTrimming(entry, *own, erasure.holdsText)
                                     : isOurs || !isMisnamed;
        if (isNamed || isTheirs || fromSessions.contains(entry.ref()) || !mayStay) {
            if (own && isOurs)
                pending.owned.emplace(own->ref, *own);
            pending.ids.insert(entry.id);
            pending.entries.push_back({std::move(entry), !isOurs && !isNamed});
            return;
        }
        if (own)
            pending.sparedRefs.insert(own->ref);
        if (holdsIt) {
            pending.ids.insert(entry.id);
            pending.trimmed.push_back(entry);
        }
        if (isMisnamed)
            pending.misnamed.push_back(std::move(entry));
    };
    forEachEntry(db, erasure.scopeIds, judge);
    std::ranges::for_each(trashedEntries(folders, erasure.scopes), judge);
    for (const auto &[ref, own] : pending.owned)
        pending.ids.insert(own.entryId);
    return pending;
}

Result<QSet<QString>> FabricForgetter::eraseFiles(const EntryDeletions &pending, const ErasureScope &erasure)
{
    QSet<QString> destroyed;
    for (const auto &[entry, keepsFile] : pending.entries) {
        if (!m_scanner.checkPresent(entry.file.place))
            continue;
        Result<> done = m_writer.unlink(entry);
        if (done && !keepsFile)
            done = m_writer.destroy(entry.file);
        if (!done)
            return done.error();
        if (!keepsFile)
            destroyed.insert(entry.ref());
    }
    for (const FabricEntry &entry : pending.trimmed) {
        const auto done =
            m_writer.rewrite(entry.file, [&](const QString &text) { return trimmedText(text, entry, erasure); });
        if (!done)
            return done.error();
    }
    for (const FabricEntry &entry : pending.misnamed) {
        if (!m_scanner.checkPresent(entry.file.place))
            continue;
        const Result<> unlinked = m_writer.unlink(entry);
        if (const Result<> done = unlinked ? m_writer.rename(entry) : unlinked; !done)
            return done.error();
    }
    const bool reachesVault = erasure.holdsText && std::ranges::count(erasure.scopes, sharedScope) > 0;
    const Result<> done = reachesVault
                              ? m_writer.dropDeadLinks([&](const QString &stem) { return nameHolds(stem, erasure); })
                              : Result<>();
    return done ? Result(destroyed) : done.error();
}

Result<> FabricForgetter::erase(const EntryDeletions &pending, const ErasureScope &erasure)
{
    const auto destroyed = eraseFiles(pending, erasure);
    if (!destroyed)
        return destroyed.error();
    const auto lock = m_scanner.lockFiles();
    const Result<> done = m_index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
        Tombstones tombstones(db);
        QSet<QString> wanted; // as far as its session's note goes: it was in use, and was not itself named
        for (const auto &[entry, keepsFile] : pending.entries) {
            tombstones.add(entry.ref() == erasure.entryRef ? tombstoneOfEntry(entry.ref()) : tombstoneOfText(entry),
                           m_clock());
            removeEntry(db, passages, entry.id);
            if (entry.id != 0 && entry.ref() != erasure.entryRef)
                wanted.insert(entry.ref());
        }
        for (const auto &[ref, own] : pending.owned) {
            if (!pending.sparedRefs.contains(ref))
                tombstones.add(tombstoneOfEntry(ref), m_clock());
            dropOwnership(db, ref);
            const bool keepsPlace = own.sessionId != 0 && !wanted.contains(ref);
            if (keepsPlace || !destroyed->contains(ref))
                saveOwnership(db, {.ref = ref,
                                   .entryId = own.entryId,
                                   .sessionId = keepsPlace ? own.sessionId : 0,
                                   .topicId = own.topicId,
                                   .folder = own.folder,
                                   .copy = own.copy.isEmpty() ? "" : "-"});
            if (!keepsPlace)
                markEntriesDue(db, own.sessionId);
        }
        for (const FabricEntry &entry : pending.misnamed)
            db.run("UPDATE own_entries SET copy = '-' WHERE ref = ? AND copy != ''", entry.ref());
    });
    m_notes.wake();
    return done ? eraseExports(pending, erasure) : done;
}

Result<> FabricForgetter::reread(const std::vector<EntryFile> &files)
{
    const auto lock = m_scanner.lockFiles();
    return m_scanner.read(m_scanner.folders(), files);
}

// They are made again in a moment, so all go if any may hold it.
Result<> FabricForgetter::eraseExports(const EntryDeletions &pending, const ErasureScope &erasure)
{
    if (std::ranges::count(erasure.scopes, sharedScope) == 0)
        return {};
    const QFileInfoList files = QDir(m_home.trainingPath()).entryInfoList({"*.jsonl"}, QDir::Files);
    const auto holdsIt = [&](const QFileInfo &file) {
        QString text = legibleTextIn(file.filePath());
        return (erasure.holdsText &&
                erasure.holdsText(text.replace("\\n", " ").replace("\\\"", "\"").replace("\\\\", "\\")));
    };
    if (pending.ids.empty() && std::ranges::none_of(files, holdsIt))
        return {};
    for (const QFileInfo &file : files) {
        if (!QFile::remove(file.filePath()))
            return Error{ErrorCode::Storage, QObject::tr("Cannot remove %1.").arg(file.filePath())};
    }
    return {};
}

QStringList FabricForgetter::remainingFiles(const EntryDeletions &pending, const ErasureScope &erasure) const
{
    const FabricFolders folders = m_scanner.folders();
    QStringList paths;
    std::map<QString, Ownership> unseen = pending.owned;
    for (const auto &[entry, keepsFile] : pending.entries) {
        unseen.erase(entry.ref());
        if (keepsFile || !m_scanner.checkPresent(entry.file.place))
            paths << (keepsFile ? folders.path(entry.file) : folders.folder(entry.file.place));
    }
    for (const FabricEntry &entry : pending.misnamed) {
        if (!m_scanner.checkPresent(entry.file.place))
            paths << folders.folder(entry.file.place);
    }
    for (const auto &[ref, own] : unseen)
        paths << own.folder;
    paths.removeDuplicates();
    const QDir daily(folders.path({folders.sharedPlace(), "daily"}));
    for (const QFileInfo &note :
         erasure.holdsText ? daily.entryInfoList({"*.md"}, QDir::Files | QDir::NoSymLinks) : QFileInfoList()) {
        if (erasure.holdsText(legibleTextIn(note.filePath())))
            paths << note.filePath();
    }
    return paths;
}

} // namespace mos
