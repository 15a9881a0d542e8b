#include "layers/fabric/records/scanner.h"

#include "base/text_file.h"
#include "layers/fabric/records/entry_table.h"
#include "store/outside_copies.h"
#include "store/scopes.h"

#include <QDir>

namespace mos {
namespace {

constexpr const char *folderKey = "fabric_folder";

struct ParsedFile
{
    EntryFile file;
    FileStatus status;
    FabricEntry entry;
    AnalyzedText text;
};

// The row that the file has, or had before it was moved or deleted.
std::optional<FabricEntry> earlierOf(Database &db, const FabricFolders &folders, const FabricEntry &entry)
{
    if (auto here = findEntry(db, entry.file))
        return here;
    for (FabricEntry &twin : entriesNamed(db, allScopeIds(db), entry.ref())) {
        if (!folders.status(twin.file))
            return std::move(twin);
    }
    const auto own = ownershipOf(db, entry.ref());
    return own && own->entryId != 0 && !findEntryHead(db, own->entryId) ? std::optional(FabricEntry{.id = own->entryId})
                                                                        : std::nullopt;
}

// Once the folder that was imported is shared, a copy would only go stale, and show when its original is moved.
std::optional<EntryFile> retireCopy(Database &db, const FabricFolders &folders, const Ownership &own)
{
    auto file = folders.fileAt(own.folder + '/' + own.copy);
    const auto bytes = file ? folders.read(*file) : notFound({});
    if (!file || !bytes || digestOfCopy(FabricEntry::parse(*file, TextFile(*bytes).textWithLf(), 0)) != own.digest ||
        !QFile::remove(folders.path(*file)))
        return std::nullopt;
    dropOwnership(db, own.ref);
    return file;
}

// Of a file of ours that was out of reach then. A note's own time is that of its first turn, and tells nothing.
bool wasForgottenMeanwhile(Tombstones &tombstones, const FabricEntry &entry, double written)
{
    return !tombstones.isEmpty() && (tombstones.forgottenAt(tombstoneOfEntry(entry.ref())) ||
                                     tombstones.holdsPhrase(entry.scopeId, entry.saidText(), written));
}

// Damage to a file must not open its wall.
qint64 scopeIdOf(Database &db, const FabricEntry &entry, const std::optional<FabricEntry> &earlier)
{
    const bool isDamaged = !entry.problem.isEmpty();
    const bool isPrivate = entry.file.place == Place::Private;
    if (isDamaged && earlier && earlier->scopeId != 0 && scopeWithId(db, earlier->scopeId) != sharedScope)
        return earlier->scopeId;
    const Scope nobody{defaultProfile, "unknown"};
    const Scope scope = entry.wall().value_or(isPrivate ? nobody : sharedScope);
    return ensureScopeId(db, isPrivate && isDamaged && scope.isOwner() ? nobody : scope);
}

} // namespace

FabricScanner::FabricScanner(Store &store, PassageIndex &index, const Settings &settings, Home home,
                             std::function<void()> changed)
    : FolderScanner(store), m_index(index), m_settings(settings), m_home(std::move(home)), m_changed(std::move(changed))
{}

void FabricScanner::start()
{
    QDir().mkpath(folders().folder(Place::Home));
    FolderScanner::start();
}

FabricFolders FabricScanner::folders() const
{
    return {m_home, m_settings.text(setting::fabricPath)};
}

Result<> FabricScanner::checkPresent(Place place) const
{
    const QString folder = folders().folder(place);
    if (place != Place::Chosen || folder.isEmpty())
        return {};
    const auto isAway = store().read([&](Database &db) {
        return isUnmounted(folder, metaText(db, folderKey)) &&
               db.integer("SELECT 1 FROM entries WHERE place = ?", static_cast<int>(place));
    });
    if (!isAway.valueOr(true))
        return {};
    return Error{ErrorCode::Unavailable,
                 QObject::tr("The folder of work notes, %1, is missing or cannot be read.").arg(folder)};
}

std::vector<FileProblem> FabricScanner::skipped() const
{
    const FabricFolders now = folders();
    const std::scoped_lock lock(m_mutex);
    std::vector<FileProblem> problems;
    problems.reserve(m_skipped.size());
    for (const auto &[file, skipped] : m_skipped) {
        if (!skipped.why.isEmpty())
            problems.push_back({now.path(file), skipped.why});
    }
    return problems;
}

Result<> FabricScanner::scan(const Work &work, const CancellationToken &cancellation)
{
    const FabricFolders now = folders();
    const auto changed = work.everything ? findChanged(now) : std::vector<EntryFile>();
    if (!changed)
        return changed.error();
    std::set<EntryFile> due(changed->begin(), changed->end());
    for (const QString &path : work.paths) {
        if (const auto file = now.fileAt(path)) {
            due.insert(*file);
            if (file->place == Place::Chosen &&
                FileStatus::of(now.path({Place::Home, file->name}))) // it hides that, or hid it
                due.insert({Place::Home, file->name});
        }
    }
    const auto done = readChanged(
        std::vector(due.begin(), due.end()), [&](const EntryFile &file) { return now.status(file).has_value(); },
        [](Database &db, const EntryFile &file) { return findEntry(db, file).has_value(); },
        [&](const std::vector<EntryFile> &part) { return read(now, part); }, cancellation);
    return done && work.everything && checkPresent(Place::Chosen) ? rememberFolder(now) : done;
}

Result<std::vector<EntryFile>> FabricScanner::findChanged(const FabricFolders &folders)
{
    auto known = store().read(entryStamps);
    if (!known)
        return known.error();
    {
        const std::scoped_lock lock(m_mutex);
        for (const auto &[file, skipped] : m_skipped)
            known->emplace(file, skipped.stamp);
    }
    std::vector<EntryFile> changed;
    for (const auto &[file, stamp] : folders.list()) {
        if (const auto before = known->extract(file); !before || before.mapped() != stamp)
            changed.push_back(file);
    }
    for (const auto &[file, stamp] : *known)
        changed.push_back(file);
    return changed;
}

Result<> FabricScanner::read(const FabricFolders &folders, const std::vector<EntryFile> &files)
{
    const bool chosenIsAway = !checkPresent(Place::Chosen);
    std::vector<ParsedFile> readings;
    std::vector<EntryFile> left;
    std::map<EntryFile, Skipped> skipped;
    for (const EntryFile &file : files) {
        if (chosenIsAway && file.place == Place::Chosen)
            continue;
        const auto status = folders.status(file);
        const auto bytes = status ? folders.read(file) : notFound({});
        if (status && bytes) {
            FabricEntry entry = FabricEntry::parse(file, TextFile(*bytes).textWithLf(), status->modified);
            AnalyzedText text(entry.recallText(), {}, Speaker::Nobody);
            readings.push_back({file, *status, std::move(entry), std::move(text)});
            continue;
        }
        left.push_back(file);
        if (status)
            skipped.emplace(file, Skipped{status->stamp, bytes.error().message});
    }

    bool changed = false;
    auto stored = m_index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
        Tombstones tombstones(db);
        for (auto &[file, status, entry, text] : readings) {
            const auto earlier = earlierOf(db, folders, entry);
            entry.id = earlier ? earlier->id : 0;
            entry.scopeId = scopeIdOf(db, entry, earlier);
            const auto own = ownershipOf(db, entry.ref());
            const bool isOurs = own && own->covers(folders.folder(file.place));
            if (const auto copy =
                    own && !isOurs && file.place == Place::Chosen ? retireCopy(db, folders, *own) : std::nullopt)
                left.push_back(*copy);
            if (isOurs ? wasForgottenMeanwhile(tombstones, entry, std::max(status.modified, own->time))
                       : wasForgotten(tombstones, entry, status.modified)) {
                left.push_back(file);
                if (!isOurs || !QFile::remove(folders.path(file)))
                    skipped.emplace(file, Skipped{status.stamp, {}});
            } else if (!earlier || earlier->fields != entry.fields || earlier->body != entry.body ||
                       !db.integer("SELECT 1 FROM entries WHERE id = ? AND file = ? AND stamp = ?", entry.id, file.name,
                                   status.stamp)) {
                storeEntry(db, passages, entry, status.stamp, std::move(text));
                changed = true;
            }
        }
        for (const EntryFile &file : left) {
            if (const auto entry = findEntry(db, file)) {
                removeEntry(db, passages, entry->id);
                changed = true;
            }
        }
    });
    if (!stored)
        return stored;
    {
        const std::scoped_lock lock(m_mutex);
        for (const EntryFile &file : files)
            changed = m_skipped.erase(file) != skipped.count(file) || changed;
        m_skipped.merge(skipped);
    }
    if (changed)
        m_changed();
    return {};
}

QString FabricScanner::exchangeKnownFolder(Database &db, const QString &identity)
{
    QString known = metaText(db, folderKey);
    setMetaText(db, folderKey, identity);
    return known;
}

// An earlier folder may hold notes of ours, which `forget` can no longer reach and so must name.
Result<> FabricScanner::rememberFolder(const FabricFolders &folders)
{
    const QString chosen = folders.folder(Place::Chosen);
    const QString identity = pathIdentity(chosen);
    const auto last = store().read([](Database &db) { return metaText(db, folderKey); });
    if (!last || *last == identity)
        return last ? Result<>() : last.error();
    return store().write(Priority::Bulk, [&](Database &db) {
        noteOutsideCopy(db, last->section('\n', 0, -2));
        dropOutsideCopy(db, chosen);
        setMetaText(db, folderKey, identity);
    });
}

} // namespace mos
