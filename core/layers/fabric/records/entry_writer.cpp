#include "layers/fabric/records/entry_writer.h"

#include "base/files.h"
#include "base/text_file.h"
#include "layers/fabric/records/entry_queries.h"
#include "layers/fabric/records/vault_text.h"
#include "store/scopes.h"
#include "text/frontmatter.h"

#include <QDir>
#include <QRandomGenerator>

namespace mos {
namespace {

const QString vaultMark = QStringLiteral(".obsidian/app.json");

FabricEntry entryFor(const EntryWriter::Draft &draft, double time)
{
    FabricEntry entry{.fields = draft.fields, .body = draft.body};
    const auto set = [&](const QString &name, const QString &value, const QString &fallback = {}) {
        entry.fields[name] = value.trimmed().isEmpty() ? fallback : value;
    };
    set(field::id, QString::asprintf("%08x", QRandomGenerator::global()->generate()));
    set(field::agent, draft.by.agent);
    set(field::platform, draft.by.platform, "cli");
    set(field::timestamp, entryTimestamp(time));
    set(field::tier, "hot");
    set(field::project, draft.by.project, unknownProject);
    set(field::session, draft.by.session, "none");
    set(field::profile, draft.wall ? draft.wall->profile : QString());
    set(field::user, draft.wall ? draft.wall->user : QString());
    return entry;
}

Error cannot(const QString &sentence, const QFile &file)
{
    return {ErrorCode::Storage, sentence.arg(file.fileName(), file.errorString())};
}

} // namespace

Result<FabricEntry> EntryWriter::create(const Draft &draft)
{
    const FabricFolders folders = m_scanner.folders();
    const Place place = draft.wall.value_or(Scope()) == Scope() ? folders.sharedPlace() : Place::Private;
    if (const auto present = m_scanner.checkPresent(place); !present)
        return present.error();
    const FabricEntry given = entryFor(draft, draft.time > 0 ? draft.time : m_clock());
    const QString text = composeEntry(given);
    const FabricEntry readBack = FabricEntry::parse({place, "new.md"}, text, 0);
    if (!readBack.problem.isEmpty() || readBack.wall() != draft.wall)
        return invalidInput(
            QObject::tr("The entry would not read back as it was written. %1").arg(readBack.problem).trimmed());

    auto lock = m_scanner.lockFiles();
    EntryFile file{place, fileNameFor(given)};
    while (FileStatus::of(folders.path(file)) || folders.status({Place::Home, file.name}))
        file.name = fileNameFor(given);
    const auto path = folders.writablePath(file);
    if (!path)
        return path.error();

    // Before the file, so that no crash leaves one that forgetting would not know as ours. Only once it is written
    // does it count as the session's.
    Ownership ownership = draft.ownership;
    ownership.ref = readBack.ref();
    ownership.time = m_clock();
    ownership.folder = folders.folder(place);
    ownership.session = ownership.sessionId == 0 ? draft.by.session : QString();
    Result<> done = m_store.write(Priority::Hook, [&](Database &db) {
        ownership.scopeId = ensureScopeId(db, draft.by.scope);
        saveOwnership(db, ownership);
        setQuotedMessages(db, ownership.ref, draft.quotedMessageIds);
    });
    if (done)
        done = writeFileAtomically(*path, text.toUtf8(), place == Place::Private ? Access::OwnerOnly : Access::AsItWas);
    if (done)
        done = m_scanner.read(folders, {file});
    if (!done) {
        QFile::remove(*path);
        std::ignore = m_store.write(Priority::Hook, [&](Database &db) { dropOwnership(db, ownership.ref); });
        return done.error();
    }
    auto entry = m_store.read([&](Database &db) {
        return findEntry(db, file).value_or(FabricEntry{.file = file, .fields = readBack.fields});
    });
    lock.unlock();
    if (entry && place != Place::Private && QFileInfo::exists(folders.path({place, vaultMark})) &&
        QFileInfo(folders.path({place, "daily"})).isDir()) {
        if (const auto linked = addLinks(folders, {*entry}, {}); !linked)
            qWarning("An entry could not be linked in the vault."); // it is written all the same
    }
    return entry;
}

Result<bool> EntryWriter::editFile(const FabricFolders &folders, const EntryFile &file, const Edit &edit)
{
    const auto lock = m_scanner.lockFiles();
    const bool isEntry = folders.fileAt(folders.path(file)).has_value();
    if (const auto present = m_scanner.checkPresent(file.place); !present)
        return present.error();
    const auto bytes = isEntry || FileStatus::of(folders.path(file)) ? folders.read(file) : QByteArray();
    const TextFile stored(bytes.valueOr({}));
    const auto text = bytes ? edit(stored.text()) : bytes.error();
    if (!text)
        return Error{text.error().code, QObject::tr("%1 was left as it is. %2").arg(file.name, text.error().message)};
    if (*text == stored.text())
        return false;
    const auto path = folders.writablePath(file);
    Result<> done = path ? writeFileAtomically(*path, stored.encode(*text)) : path.error();
    if (done && isEntry)
        done = m_scanner.read(folders, {file});
    return done ? Result(true) : done.error();
}

Result<> EntryWriter::rewrite(const EntryFile &file, const Edit &edit)
{
    const auto changed = editFile(m_scanner.folders(), file, edit);
    return changed ? Result<>() : changed.error();
}

Result<> EntryWriter::setField(const EntryFile &file, const QString &name, const QString &value)
{
    return rewrite(file, [&](const QString &text) { return withField(text, name, value); });
}

Result<> EntryWriter::setTrashed(const EntryFile &file, bool trashed)
{
    const FabricFolders folders = m_scanner.folders();
    const auto lock = m_scanner.lockFiles();
    const auto present = m_scanner.checkPresent(file.place);
    const auto target = present ? folders.writablePath(trashed ? trashOf(file) : file) : present.error();
    if (!target)
        return target.error();
    if (trashed) // an earlier one of that name
        QFile::rename(*target,
                      target->chopped(3) + QString::asprintf("-%08x.md", QRandomGenerator::global()->generate()));
    if (QFile source(folders.path(trashed ? file : trashOf(file))); !source.rename(*target))
        return cannot(QObject::tr("Cannot move %1: %2."), source);
    return m_scanner.read(folders, {file});
}

Result<> EntryWriter::setCold(qint64 entryId, bool cold)
{
    const FabricFolders folders = m_scanner.folders();
    const auto lock = m_scanner.lockFiles();
    const auto entry = m_store.read([&](Database &db) { return findEntryHead(db, entryId).value_or(FabricEntry()); });
    if (!entry || entry->id == 0 || entry->isCold() == cold)
        return entry ? Result<>() : entry.error();
    const EntryFile file{entry->file.place, (cold ? "cold/" : "") + entry->file.name.section('/', -1)};
    const auto present = m_scanner.checkPresent(file.place);
    const auto target = present ? folders.writablePath(file) : present.error();
    if (!target)
        return target.error();
    if (QFile source(folders.path(entry->file)); !source.rename(*target))
        return cannot(QObject::tr("Cannot move %1: %2."), source);
    const Result<> read = m_scanner.read(folders, {file, entry->file});
    return !read || cold ? read
                         : m_store.write(Priority::Hook, [&](Database &db) { noteEntryUse(db, entryId, m_clock()); });
}

Result<> EntryWriter::destroy(const EntryFile &file)
{
    const FabricFolders folders = m_scanner.folders();
    const auto lock = m_scanner.lockFiles();
    if (auto present = m_scanner.checkPresent(file.place); !present)
        return present;
    if (file.place == Place::Chosen) // the copy that it hides
        QFile::remove(folders.path({Place::Home, file.name}));
    if (QFile pending(folders.path(file)); pending.exists() && !pending.remove())
        return cannot(QObject::tr("Cannot remove %1: %2."), pending);
    return folders.fileAt(folders.path(file)) ? m_scanner.read(folders, {file}) : Result<>();
}

Result<> EntryWriter::unlink(const FabricEntry &entry)
{
    const FabricFolders folders = m_scanner.folders();
    if (!QFileInfo(folders.path({entry.file.place, "daily"})).isDir())
        return {};
    const auto answers = m_store.read([&](Database &db) { return answersTo(db, allScopeIds(db), entry.ref()); });
    if (!answers)
        return answers.error();
    std::vector<EntryFile> linking = {{entry.file.place, dailyNoteOf(entry)}};
    for (const FabricEntry &answer : *answers)
        linking.push_back(answer.file);
    for (const EntryFile &file : linking) {
        const auto changed =
            editFile(folders, file, [&](const QString &text) { return withoutLinksTo(text, entry.file.stem()); });
        if (!changed && changed.error().isTransient())
            return changed.error();
    }
    return {};
}

Result<> EntryWriter::dropDeadLinks(const std::function<bool(const QString &)> &matches)
{
    const FabricFolders folders = m_scanner.folders();
    const Place place = folders.sharedPlace();
    for (const QString &name :
         QDir(folders.path({place, "daily"})).entryList({"*.md"}, QDir::Files | QDir::NoSymLinks)) {
        const auto changed = editFile(folders, {place, "daily/" + name}, [&](QString text) {
            for (const QString &stem : listedStems(text)) {
                if (matches(stem) && !folders.status({place, stem + ".md"}) &&
                    !folders.status({place, "cold/" + stem + ".md"}))
                    text = withoutLinksTo(text, stem);
            }
            return text;
        });
        if (!changed && changed.error().isTransient())
            return changed.error();
    }
    return {};
}

Result<> EntryWriter::rename(const FabricEntry &entry)
{
    const FabricFolders folders = m_scanner.folders();
    const auto lock = m_scanner.lockFiles();
    const EntryFile file{entry.file.place,
                         entry.file.name.left(entry.file.name.lastIndexOf('/') + 1) + fileNameFor(entry)};
    const auto path = folders.writablePath(file);
    if (!path)
        return path.error();
    if (QFile source(folders.path(entry.file)); !source.rename(*path))
        return cannot(QObject::tr("Cannot move %1: %2."), source);
    return entry.id == 0 ? Result<>() : m_scanner.read(folders, {file, entry.file});
}

Result<int> EntryWriter::addLinks(const FabricFolders &folders, const std::vector<FabricEntry> &entries,
                                  const CancellationToken &cancellation)
{
    std::map<EntryFile, std::vector<VaultLink>> links;
    const auto planned = m_store.read([&](Database &db) {
        for (const FabricEntry &entry : entries) {
            links[{entry.file.place, dailyNoteOf(entry)}].push_back({VaultLink::Listed, entry.file.stem()});
            for (const auto &[name, kind] :
                 {std::pair(field::reviewOf, VaultLink::ReviewOf), std::pair(field::revises, VaultLink::Revises)}) {
                for (const FabricEntry &target : entriesNamed(db, allScopeIds(db), entry.value(name))) {
                    if (target.file.place == entry.file.place)
                        links[entry.file].push_back({kind, target.file.stem()});
                }
            }
        }
    });
    if (!planned)
        return planned.error();
    int count = 0;
    for (const auto &each : links) {
        const auto changed =
            cancellation.isCancelled()
                ? interrupted()
                : editFile(folders, each.first, [&](const QString &text) { return withLinks(text, each.second); });
        if (!changed)
            return changed.error();
        count += *changed ? 1 : 0;
    }
    return count;
}

Result<int> EntryWriter::makeVault(const CancellationToken &cancellation)
{
    const FabricFolders folders = m_scanner.folders();
    const Place place = folders.sharedPlace();
    const auto marked =
        editFile(folders, {place, vaultMark}, [](const QString &text) { return text.isEmpty() ? "{}\n" : text; });
    const auto daily = marked ? folders.writablePath({place, "daily/note.md"}) : marked.error();
    const auto entries = !daily ? daily.error() : m_store.read([&](Database &db) {
        return readAll(db.query(selectEntryHeads + "WHERE place = ? AND problem IS NULL ORDER BY time, id",
                                static_cast<int>(place)),
                       readEntry);
    });
    const auto linked = entries ? addLinks(folders, *entries, cancellation) : entries.error();
    return linked ? Result(*linked + (*marked ? 1 : 0)) : linked;
}

} // namespace mos
