#include "layers/wiki/records/vault.h"

#include "base/files.h"
#include "layers/wiki/records/page.h"

#include <QDir>
#include <QDirIterator>

#include <filesystem>

namespace mos {

std::optional<QString> Vault::fileAt(const QString &path) const
{
    const QString file = path.mid(m_root.size() + 1);
    const bool isPage = path.startsWith(m_root + '/') && file.endsWith(u".md", Qt::CaseInsensitive) &&
                        !file.startsWith('.') && !file.contains(u"/.") && !file.contains(QChar::Null);
    return isPage ? std::optional(file) : std::nullopt;
}

Vault::Listing Vault::list(const QStringList &otherFolders) const
{
    Listing listing;
    Exclusions excluded = exclusions();
    listFolder(m_root, otherFolders, excluded, listing);
    listing.folders.sort();
    return listing;
}

void Vault::listFolder(const QString &folder, const QStringList &otherFolders, Exclusions &excluded,
                       Listing &listing) const
{
    namespace fs = std::filesystem;
    listing.folders << folder;
    std::error_code failure;
    for (fs::directory_iterator each(QFile::encodeName(folder).toStdString(), failure), end; !failure && each != end;
         each.increment(failure)) {
        const QString name = QFile::decodeName(each->path().filename().c_str());
        const QString path = folder + '/' + name;
        const auto skip = [&](const QString &why) { listing.skipped.push_back({path, why}); };
        std::error_code ignored;
        if (each->is_symlink(ignored))
            skip(QObject::tr("It is a link, which is not followed."));
        else if (QFile::encodeName(name) != each->path().filename().c_str())
            skip(QObject::tr("Its name is not UTF-8."));
        else if (name.startsWith('.'))
            skip(QObject::tr("It is hidden."));
        else if (otherFolders.contains(path))
            skip(QObject::tr("It belongs to another part of the memory."));
        else if (const QString why = excluded.reasonFor(path.mid(m_root.size() + 1), each->is_directory(ignored));
                 !why.isEmpty())
            skip(why);
        else if (each->is_directory(ignored))
            listFolder(path, otherFolders, excluded, listing);
        else if (const auto status = fileAt(path) ? FileStatus::of(path) : std::nullopt)
            listing.stamps.insert(path.mid(m_root.size() + 1), status->stamp);
        else
            skip(QObject::tr("It is not a Markdown file."));
    }
    if (failure)
        listing.skipped.push_back({folder, QObject::tr("It cannot be read.")});
}

Result<QString> Vault::checkedPath(const QString &file) const
{
    const QString target = path(file);
    if (!fileAt(target) || QFileInfo(target).isSymLink() || canonicalPath(target) != canonicalPath(m_root) + '/' + file)
        return invalidInput(
            QObject::tr("\"%1\" is no place for a page: it must end in .md, be visible and stay inside the vault.")
                .arg(file.left(200)));
    return target;
}

QString Vault::freeName(const QString &file) const
{
    const QStringList taken = QFileInfo(path(file)).dir().entryList(QDir::AllEntries | QDir::System);
    QString free = file;
    for (int number = 2; taken.contains(free.section('/', -1), Qt::CaseInsensitive); ++number)
        free = QString(file).insert(file.lastIndexOf('.'), QString(" %1").arg(number));
    return free;
}

QStringList Vault::rawFiles() const
{
    QStringList files;
    const QString folder = path(rawFolder).chopped(1);
    for (QDirIterator each(folder, QDir::Files | QDir::NoSymLinks, QDirIterator::Subdirectories);
         !QFileInfo(folder).isSymLink() && each.hasNext();)
        files << rawFolder + each.next().sliced(folder.size() + 1);
    if (!files.isEmpty()) {
        Exclusions excluded = exclusions();
        files.removeIf([&](const QString &file) { return !excluded.reasonFor(file).isEmpty(); });
    }
    files.sort();
    return files;
}

Result<TextFile> Vault::read(const QString &file) const
{
    const auto checked = checkedPath(file);
    const auto bytes = checked ? readNoteFile(*checked) : checked.error();
    return bytes ? Result(TextFile(*bytes)) : bytes.error();
}

Result<> Vault::write(const QString &file, const QString &text) const
{
    const auto put = [this](const QString &name, const QByteArray &bytes) -> Result<> {
        const auto checked = checkedPath(name);
        if (!checked)
            return checked.error();
        if (const auto made = makeFolder(QFileInfo(*checked).path()); !made)
            return made.error();
        return writeFileAtomically(*checked, bytes);
    };
    const auto stored = read(file);
    if (!stored)
        return stored.error().code == ErrorCode::NotFound ? put(file, text.toUtf8()) : stored.error();
    const auto kept = stored->canEncode(text) ? Result<>() : put(freeName(archiveFolder + file), stored->bytes());
    return kept ? put(file, stored->encode(stored->withItsLineEnds(text))) : kept;
}

Result<> Vault::move(const QString &from, const QString &to) const
{
    const auto source = checkedPath(from);
    const auto target = source ? checkedPath(to) : source;
    if (!target)
        return target.error();
    if (freeName(to) != to && (to.compare(from, Qt::CaseInsensitive) != 0 || QFileInfo::exists(*target)))
        return invalidInput(QObject::tr("There is a page %1 already.").arg(to));
    if (const auto made = makeFolder(QFileInfo(*target).path()); !made)
        return made.error();
    if (QFile page(*source); !page.rename(*target))
        return Error{ErrorCode::Storage, QObject::tr("Cannot move %1: %2.").arg(*source, page.errorString())};
    return {};
}

} // namespace mos
