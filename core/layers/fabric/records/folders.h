#pragma once

#include "base/file_status.h"
#include "base/home.h"
#include "layers/fabric/records/entry.h"

#include <map>

namespace mos {

// Where the entries are. Nothing is read or written through a link, which could lead anywhere.
class FabricFolders
{
public:
    // `chosen` is fabric.path.
    FabricFolders(const Home &home, const QString &chosen);

    // Where the owner's new entries go.
    [[nodiscard]] Place sharedPlace() const { return m_chosen.isEmpty() ? Place::Home : Place::Chosen; }
    // Empty for Chosen if none is.
    [[nodiscard]] QString folder(Place place) const;
    [[nodiscard]] QString path(const EntryFile &file) const { return folder(file.place) + '/' + file.name; }
    // The folders and their cold/.
    [[nodiscard]] QStringList all() const;
    [[nodiscard]] std::optional<EntryFile> fileAt(const QString &path) const;

    // Nothing if it is gone, or is a copy in the home of a file in the chosen folder.
    [[nodiscard]] std::optional<FileStatus> status(const EntryFile &file) const;
    // Those that have a status, each with its stamp.
    [[nodiscard]] std::map<EntryFile, qint64> list() const;
    [[nodiscard]] Result<QByteArray> read(const EntryFile &file) const;
    // The path, with its subfolder made, if writing there stays inside the folder.
    [[nodiscard]] Result<QString> writablePath(const EntryFile &file) const;

    bool operator==(const FabricFolders &) const = default;

private:
    QString m_home;
    QString m_chosen;
    QString m_private;
};

inline EntryFile trashOf(const EntryFile &file)
{
    return {file.place, ".trash/" + file.name};
}

// The Markdown files at the top of a folder and in its cold/.
QStringList entryNamesIn(const QString &folder);
// Whether some file there is an entry.
bool looksLikeFabric(const QString &folder);

} // namespace mos
