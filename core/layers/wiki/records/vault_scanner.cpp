#include "layers/wiki/records/vault_scanner.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/text_file.h"
#include "layers/wiki/records/forgotten_text.h"
#include "layers/wiki/records/page_table.h"
#include "text/secrets.h"

#include <QDir>

namespace mos {

namespace {

constexpr qint64 hashingMs = 600'000;
constexpr const char *vaultKey = "wiki_folder";

// The row that the file has, or had before it was moved.
std::optional<PageHead> earlierOf(Database &db, const Vault &vault, const PageHead &page, const std::set<qint64> &taken)
{
    if (auto here = findPage(db, page.file))
        return here;
    for (PageHead &twin : pagesWithHash(db, page.hash)) {
        if (!taken.contains(twin.id) && !FileStatus::of(vault.path(twin.file)))
            return std::move(twin);
    }
    return std::nullopt;
}

// Nothing if the whole page was forgotten.
std::optional<ParsedPage> withoutForgotten(ForgottenText &forgotten, const PageHead &head, const QString &text)
{
    if (forgotten.isPage(head.hash) || forgotten.isIn(head.file))
        return std::nullopt;
    return ParsedPage(head, forgotten.leftOf(head.file, text));
}

} // namespace

VaultScanner::VaultScanner(Store &store, PassageIndex &index, const Settings &settings, Home home,
                           std::function<QStringList()> otherFolders, std::function<void()> changed)
    : FolderScanner(store), m_index(index), m_settings(settings), m_home(std::move(home)),
      m_otherFolders(std::move(otherFolders)), m_changed(std::move(changed))
{}

void VaultScanner::start()
{
    QDir().mkpath(m_home.wikiPath());
    m_sinceHashing.start();
    FolderScanner::start();
}

Vault VaultScanner::vault() const
{
    const QString chosen = m_settings.text(setting::wikiPath);
    return Vault(chosen.isEmpty() ? m_home.wikiPath() : chosen, m_settings.text(setting::wikiExclude));
}

QStringList VaultScanner::watched() const
{
    const QString root = vault().root();
    const std::scoped_lock lock(m_mutex);
    return m_folders.value(0) == root ? m_folders : QStringList{root};
}

QString VaultScanner::rules() const
{
    const auto obsidian = FileStatus::of(vault().path(Exclusions::obsidianSettings));
    return m_settings.text(setting::wikiExclude) + QString::number(obsidian ? obsidian->stamp : 0);
}

Result<> VaultScanner::checkPresent() const
{
    const QString root = vault().root();
    const auto isAway = store().read([&](Database &db) {
        return (isUnmounted(root, metaText(db, vaultKey)) || !QFileInfo(root).isDir()) &&
               db.integer("SELECT 1 FROM pages");
    });
    if (!isAway.valueOr(true))
        return {};
    return Error{ErrorCode::Unavailable, QObject::tr("The wiki's vault %1 is missing or cannot be read.").arg(root)};
}

std::vector<FileProblem> VaultScanner::skipped() const
{
    const Vault now = vault();
    const std::scoped_lock lock(m_mutex);
    std::vector<FileProblem> all = m_skipped;
    for (const auto &[file, refusal] : m_refused) {
        if (!refusal.reason.isEmpty())
            all.push_back({now.path(file), refusal.reason});
    }
    std::ranges::sort(all, {}, &FileProblem::path);
    return all;
}

std::vector<FileProblem> VaultScanner::unreadable() const
{
    const Vault now = vault();
    const std::scoped_lock lock(m_mutex);
    std::vector<FileProblem> all;
    for (const auto &[file, refusal] : m_refused) {
        if (refusal.isUnreadable)
            all.push_back({now.path(file), refusal.reason});
    }
    return all;
}

Result<> VaultScanner::scan(const Work &work, const CancellationToken &cancellation)
{
    const Vault now = vault();
    if (!checkPresent())
        return {};
    QStringList files;
    bool everything = work.everything;
    for (const QString &path : work.paths) {
        const auto file = now.fileAt(path);
        if (file && !QFileInfo(path).isDir())
            files << *file;
        else if (path.endsWith('/' + Exclusions::gitIgnore))
            everything = true;
        else // a folder has come; one that has gone ends its watch
            everything = everything || (QFileInfo(path).isDir() && !path.section('/', -1).startsWith('.'));
    }
    const bool byContent = work.wasAskedFor || m_sinceHashing.hasExpired(hashingMs);
    if (everything) {
        const auto changed = findChanged(now, byContent);
        if (!changed)
            return changed.error();
        files << *changed;
        files.removeDuplicates();
    }
    // One that goes while it is being read may have been renamed. The next scan hears of both its names.
    QSet<QString> present;
    const auto exists = [&](const QString &file) {
        if (!FileStatus::of(now.path(file))) {
            present.remove(file);
            return false;
        }
        present.insert(file);
        return true;
    };
    auto done = readChanged(
        files, exists, [](Database &db, const QString &file) { return findPage(db, file).has_value(); },
        [&](const QStringList &part) { return read(now, part, present); }, cancellation);
    const QString identity = pathIdentity(now.root());
    if (!done || !checkPresent() ||
        store().read([](Database &db) { return metaText(db, vaultKey); }).valueOr({}) == identity)
        return done;
    return store().write(Priority::Bulk, [&](Database &db) { setMetaText(db, vaultKey, identity); });
}

Result<QStringList> VaultScanner::findChanged(const Vault &vault, bool byContent)
{
    const auto heads = store().read(pageHeads);
    if (!heads)
        return heads.error();
    Vault::Listing listing = vault.list(m_otherFolders());
    QStringList changed;
    for (const PageHead &head : *heads) {
        if (listing.stamps.take(head.file) != head.stamp ||
            (byContent && stableHash(readNoteFile(vault.path(head.file)).valueOr({})) != head.hash))
            changed << head.file;
    }
    if (byContent)
        m_sinceHashing.start();
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_refused, [&](const auto &each) {
        return listing.stamps.value(each.first) != each.second.stamp ||
               (!each.second.isUnreadable && !each.second.reason.isEmpty());
    });
    for (auto each = listing.stamps.cbegin(); each != listing.stamps.cend(); ++each) {
        if (!m_refused.contains(each.key()))
            changed << each.key();
    }
    changed.sort();
    m_folders = listing.folders;
    m_skipped = std::move(listing.skipped);
    return changed;
}

Result<> VaultScanner::read(const Vault &vault, const QStringList &files, const QSet<QString> &keptIfMissing)
{
    if (!checkPresent())
        return {};
    const QStringList otherFolders = m_otherFolders();
    Exclusions excluded = vault.exclusions();
    std::vector<std::pair<ParsedPage, AnalyzedText>> pages;
    std::vector<PageHead> touched;
    QStringList gone;
    decltype(m_refused) refused;
    Result<> done = store().read([&](Database &db) {
        ForgottenText forgotten(db);
        std::set<qint64> taken;
        for (const QString &file : files) {
            const QString path = vault.path(file);
            const bool isOthers = std::ranges::any_of(otherFolders, [&](const QString &folder) {
                if (folder == vault.root()) // a fabric, which reads these two levels
                    return !file.contains('/') || file.startsWith(u"cold/");
                return folder.size() > vault.root().size() && path.startsWith(folder + '/');
            });
            const auto status = FileStatus::of(path);
            const QString why =
                isOthers ? QObject::tr("It belongs to another part of the memory.") : excluded.reasonFor(file);
            const Error refusal = why.isEmpty() ? notFound({}) : invalidInput(why);
            const auto bytes = status && why.isEmpty() && vault.checkedPath(file) ? readNoteFile(path) : refusal;
            if (!bytes && keptIfMissing.contains(file) && !FileStatus::of(path))
                continue;
            if (!status || !bytes) {
                gone << file;
                if (status && bytes.error().code != ErrorCode::NotFound)
                    refused[file] = {status->stamp, bytes.error().message, why.isEmpty()};
                continue;
            }
            const double time = isPlausibleTime(status->modified) ? status->modified : 0;
            PageHead head{0, file, status->stamp, stableHash(*bytes), time};
            const PageHead earlier = earlierOf(db, vault, head, taken).value_or(PageHead());
            head.id = earlier.id;
            taken.insert(head.id);
            if (earlier.file == file && earlier.hash == head.hash) {
                if (earlier.stamp != head.stamp)
                    touched.push_back(head);
            } else if (auto page = withoutForgotten(forgotten, head,
                                                    maskSecrets(withoutComments(TextFile(*bytes).textWithLf())))) {
                AnalyzedText text = page->passages();
                pages.emplace_back(std::move(*page), std::move(text));
            } else {
                gone << file;
                refused[file] = {status->stamp, {}};
            }
        }
        gone.removeIf([&](const QString &file) { return !findPage(db, file); });
    });
    if (done && !(pages.empty() && touched.empty() && gone.isEmpty())) {
        done = m_index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
            for (auto &[page, text] : pages)
                storePage(db, passages, page, std::move(text));
            for (const PageHead &head : touched)
                restampPage(db, head.id, head.stamp);
            for (const QString &file : gone)
                removePage(db, passages, findPage(db, file).value_or(PageHead()).id);
        });
    }
    const bool changed = !pages.empty() || !gone.isEmpty() || !refused.empty();
    {
        const std::scoped_lock lock(m_mutex);
        for (const QString &file : files)
            m_refused.erase(file);
        m_refused.merge(refused);
    }
    if (done && changed)
        m_changed();
    return done;
}

Result<> VaultScanner::reread(const QStringList &files)
{
    const auto lock = lockFiles();
    const auto marked = store().write(Priority::Bulk, [&](Database &db) {
        for (const QString &file : files)
            db.run("UPDATE pages SET stamp = 0, hash = 0 WHERE file = ?", file);
    });
    return marked ? read(vault(), files) : marked;
}

Result<> VaultScanner::censor(const std::vector<qint64> &pageIds)
{
    auto done = inParts(pageIds.size(), {}, [&](size_t first, size_t last) {
        return m_index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
            ForgottenText forgotten(db);
            for (const qint64 id : std::span(pageIds).subspan(first, last - first)) {
                const auto head = findPage(db, id);
                if (const auto page = head ? withoutForgotten(forgotten, *head, pageText(db, id)) : std::nullopt)
                    storePage(db, passages, *page, page->passages());
                else
                    removePage(db, passages, id);
            }
        });
    });
    m_changed();
    return done;
}

} // namespace mos
