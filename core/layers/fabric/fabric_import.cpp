#include "layers/fabric/fabric_import.h"

#include "base/copying.h"
#include "base/hash.h"
#include "base/text_file.h"
#include "layers/fabric/records/entry_table.h"
#include "memory/import_progress.h"
#include "store/scopes.h"
#include "text/secrets.h"

#include <QDateTime>
#include <QFile>

namespace mos {

namespace {

constexpr qsizetype filesPerBatch = 100;

struct Copy
{
    EntryFile file;
    QByteArray content;
    double modified; // which dates an entry that has no timestamp
    std::optional<EntryFile> replaces{};
};

QByteArray withoutSecrets(const QByteArray &bytes, const FabricEntry &entry)
{
    const TextFile stored(bytes);
    const QString masked = maskSecrets(stored.text());
    if (masked == stored.text())
        return bytes;
    const bool isSpoilt = entry.problem.isEmpty() && !FabricEntry::parse(entry.file, masked, 0).problem.isEmpty();
    return isSpoilt ? composeEntry(entry).toUtf8() : stored.encode(masked);
}

// One flush for all, which is a hundred times faster than one each.
Result<> writeAll(const FabricFolders &folders, const std::vector<Copy> &copies)
{
    const auto partOf = [&](const Copy &copy) { return folders.path(copy.file) + ".part"; };
    QSet<QString> written;
    for (const Copy &copy : copies) {
        if (const auto path = folders.writablePath(copy.file); !path)
            return path.error();
        QFile part(partOf(copy));
        part.remove();
        if (!part.open(QIODevice::NewOnly) || part.write(copy.content) != copy.content.size() || !part.flush())
            return Error{ErrorCode::Storage,
                         QObject::tr("Cannot write %1: %2.").arg(part.fileName(), part.errorString())};
        part.setFileTime(QDateTime::fromMSecsSinceEpoch(qRound64(copy.modified * 1000)), QFile::FileModificationTime);
        written.insert(folders.folder(copy.file.place));
    }
    for (const QString &path : written) {
        if (auto flushed = flushToDisk(path); !flushed)
            return flushed;
    }
    for (const Copy &copy : copies) {
        if (auto moved = moveTree(partOf(copy), folders.path(copy.file)); !moved)
            return moved;
        if (copy.replaces && copy.replaces != copy.file)
            QFile::remove(folders.path(*copy.replaces));
    }
    return {};
}

class FabricImport
{
public:
    FabricImport(QString source, FabricFolders folders) : m_source(std::move(source)), m_folders(std::move(folders)) {}

    std::vector<Copy> plan(Database &db, const QStringList &names)
    {
        Tombstones tombstones(db);
        std::vector<Copy> copies;
        for (const QString &name : names) {
            const QString path = m_source + '/' + name;
            const auto bytes = readNoteFile(path);
            if (!bytes) {
                progress.addProblem(QObject::tr("%1 was left out. %2").arg(name, bytes.error().message));
                continue;
            }
            const double modified = FileStatus::of(path).value_or(FileStatus()).modified;
            FabricEntry entry =
                FabricEntry::parse({m_folders.sharedPlace(), name}, TextFile(*bytes).textWithLf(), modified);
            if (!entry.problem.isEmpty())
                progress.addProblem(QObject::tr("%1 is taken as plain text. %2").arg(name, entry.problem));
            if (entry.wall().value_or(Scope()) != Scope())
                entry.file.place = Place::Private;
            entry.scopeId = findScopeId(db, entry.wall().value_or(sharedScope)).value_or(0);
            if (wasForgotten(tombstones, entry, modified))
                continue;
            auto copy = m_folders.fileAt(path)
                            ? std::nullopt
                            : copyOf(db, entry, {entry.file, withoutSecrets(*bytes, entry), modified});
            ++(copy ? progress.entries : progress.knownEntries);
            if (copy)
                copies.push_back(std::move(*copy));
        }
        return copies;
    }

    ImportProgress progress;

private:
    // Nothing if what we have is to stay.
    std::optional<Copy> copyOf(Database &db, const FabricEntry &entry, Copy copy)
    {
        const QByteArray content = copy.content;
        // A file that was copied in the source is a second file with the same id, not a change to the first.
        const bool isTwin = m_seen.contains(entry.ref());
        m_seen.insert(entry.ref());
        if (const auto ours = entriesNamed(db, allScopeIds(db), entry.ref()); !ours.empty() && !isTwin) {
            const qint64 now = digestOfCopy(ours.front());
            const bool isUnedited =
                ours.size() == 1 && ownershipOf(db, entry.ref()).value_or(Ownership()).digest == now;
            if (!isUnedited || (now == digestOfCopy(entry) && ours.front().isCold() == entry.isCold()))
                return std::nullopt;
            copy.replaces = ours.front().file;
        }
        const auto withHash = [](const QString &name, qint64 hash) {
            return name.chopped(3) + QString::asprintf("-%08x.md", static_cast<quint32>(hash));
        };
        const QString masked =
            (entry.file.name.contains('/') ? "cold/" : "") + fileNameFor(entry).section('-', 0, -2) + ".md";
        const QString usual = isNameTelling(entry) ? withHash(masked, stableHash(entry.ref())) : entry.file.name;
        for (const QString &name : {usual, withHash(usual, stableHash(content))}) {
            copy.file.name = name;
            if (m_folders.read(copy.file).valueOr({}) == content ||
                (!copy.replaces && FileStatus::of(m_folders.path(trashOf(copy.file)))))
                return std::nullopt;
            if (copy.file == copy.replaces || !FileStatus::of(m_folders.path(copy.file)))
                return copy;
        }
        return std::nullopt;
    }

    QString m_source;
    FabricFolders m_folders;
    QSet<QString> m_seen;
};

} // namespace

Result<> importFabric(const QString &source, FabricScanner &scanner, Store &store, RunningJob &job, const Clock &clock)
{
    const FabricFolders folders = scanner.folders();
    QStringList names = entryNamesIn(source);
    if (names.isEmpty())
        return notFound(QObject::tr("%1 has no entries, or cannot be read.").arg(source));
    names.sort();
    scanner.waitUntilCurrent(QDeadlineTimer(60'000));
    FabricImport import(source, folders);
    for (qsizetype first = 0; first < names.size(); first += filesPerBatch) {
        if (job.shouldStop())
            return interrupted();
        if (auto present = scanner.checkPresent(folders.sharedPlace()); !present)
            return present;
        const auto lock = scanner.lockFiles();
        const auto copies = store.read([&](Database &db) { return import.plan(db, names.mid(first, filesPerBatch)); });
        if (!copies)
            return copies.error();
        import.progress.fraction =
            std::min(static_cast<double>(first + filesPerBatch) / static_cast<double>(names.size()), 1.0);
        std::vector<EntryFile> files;
        Result<> done = store.write(Priority::Bulk, [&](Database &db) {
            for (const Copy &copy : *copies) {
                const FabricEntry entry = FabricEntry::parse(copy.file, TextFile(copy.content).textWithLf(), 0);
                saveOwnership(db, {.ref = entry.ref(),
                                   .time = clock(),
                                   .digest = digestOfCopy(entry),
                                   .folder = folders.folder(copy.file.place),
                                   .copy = copy.file.name});
                files.insert(files.end(), {copy.file, copy.replaces.value_or(copy.file)});
            }
            return job.saveProgress(db, import.progress.toJson());
        });
        files.erase(std::unique(files.begin(), files.end()), files.end());
        if (done)
            done = writeAll(folders, *copies);
        if (done)
            done = scanner.read(folders, files);
        if (!done)
            return done;
    }
    return {};
}

} // namespace mos
