#include "layers/fabric/records/folders.h"

#include "base/files.h"
#include "base/text_file.h"

#include <QDir>
#include <QFileInfo>

#include <array>
#include <filesystem>

namespace mos {
namespace {

constexpr std::array allPlaces = {Place::Home, Place::Chosen, Place::Private};

bool isEntryName(QStringView name)
{
    return name.endsWith(u".md", Qt::CaseInsensitive) && !name.startsWith('.') && !name.contains('/');
}

} // namespace

FabricFolders::FabricFolders(const Home &home, const QString &chosen)
    : m_home(home.path() + "/fabric"), m_chosen(chosen), m_private(home.path() + "/fabric-private")
{
    // The home's own may be a link to the chosen one.
    for (const QString &own : {m_home, m_private}) {
        if (!chosen.isEmpty() && (chosen == canonicalPath(own) || chosen == own + "/cold"))
            m_chosen.clear();
    }
}

QString FabricFolders::folder(Place place) const
{
    return QStringList{m_home, m_chosen, m_private}[static_cast<int>(place)];
}

QStringList FabricFolders::all() const
{
    QStringList folders;
    for (const Place place : allPlaces) {
        if (const QString top = folder(place); !top.isEmpty())
            folders << top << top + "/cold";
    }
    return folders;
}

std::optional<EntryFile> FabricFolders::fileAt(const QString &path) const
{
    for (const Place place : allPlaces) {
        const QString top = folder(place) + '/';
        const QString name = path.mid(top.size());
        if (top.size() > 1 && path.startsWith(top) && isEntryName(name.startsWith(u"cold/") ? name.mid(5) : name))
            return EntryFile{place, name};
    }
    return std::nullopt;
}

std::optional<FileStatus> FabricFolders::status(const EntryFile &file) const
{
    const bool isCopy = file.place == Place::Home && status({Place::Chosen, file.name});
    return isCopy || folder(file.place).isEmpty() ? std::nullopt : FileStatus::of(path(file));
}

std::map<EntryFile, qint64> FabricFolders::list() const
{
    std::map<EntryFile, qint64> stamps;
    for (const Place place : allPlaces) {
        for (const QString &name : folder(place).isEmpty() ? QStringList() : entryNamesIn(folder(place))) {
            if (const auto found = status({place, name}))
                stamps.emplace(EntryFile{place, name}, found->stamp);
        }
    }
    return stamps;
}

Result<QByteArray> FabricFolders::read(const EntryFile &file) const
{
    if (file.name.contains('/') && QFileInfo(folder(file.place) + '/' + file.name.section('/', 0, 0)).isSymLink())
        return invalidInput(QObject::tr("Its folder is a link, which is not followed."));
    return readNoteFile(path(file));
}

Result<QString> FabricFolders::writablePath(const EntryFile &file) const
{
    const QString target = path(file);
    if (folder(file.place).isEmpty() || QFileInfo(target).isSymLink() ||
        canonicalPath(target) != canonicalPath(folder(file.place)) + '/' + file.name)
        return invalidInput(
            QObject::tr("%1 leads out of the folder of work notes, so it is not written to.").arg(target));
    if (const auto made = makeFolder(QFileInfo(target).path()); !made)
        return made.error();
    return target;
}

QStringList entryNamesIn(const QString &folder)
{
    QStringList names;
    for (const QString subfolder : {"", "cold/"}) {
        std::error_code failure;
        for (std::filesystem::directory_iterator
                 each(QFile::encodeName(folder + '/' + subfolder).toStdString(), failure),
             end;
             !failure && each != end; each.increment(failure)) {
            if (const QString name = QFile::decodeName(each->path().filename().c_str()); isEntryName(name))
                names << subfolder + name;
        }
    }
    return names;
}

bool looksLikeFabric(const QString &folder)
{
    return std::ranges::any_of(entryNamesIn(folder).mid(0, 200), [&](const QString &name) {
        const FabricEntry entry = FabricEntry::parse(
            {Place::Home, name}, TextFile(readNoteFile(folder + '/' + name).valueOr({})).textWithLf(), 0);
        return !entry.agent().isEmpty() && entry.fields.contains(field::type);
    });
}

} // namespace mos
