#pragma once

#include "base/file_status.h"
#include "base/text_file.h"
#include "layers/wiki/records/exclusions.h"

#include <QHash>

namespace mos {

// The wiki's folder. Nothing is read or written through a link, which could lead anywhere.
class Vault
{
public:
    struct Listing
    {
        QHash<QString, qint64> stamps; // of the pages, by file
        QStringList folders;           // full paths, its own first
        std::vector<FileProblem> skipped;
    };

    // `excluded` is wiki.exclude.
    explicit Vault(QString root, QString excluded = {}) : m_root(std::move(root)), m_excluded(std::move(excluded)) {}

    [[nodiscard]] const QString &root() const { return m_root; }
    [[nodiscard]] QString path(const QString &file) const { return m_root + '/' + file; }
    // Within the vault, if a page could have that path.
    [[nodiscard]] std::optional<QString> fileAt(const QString &path) const;
    [[nodiscard]] Exclusions exclusions() const { return {m_root, m_excluded}; }
    // `otherFolders` belong to another layer.
    [[nodiscard]] Listing list(const QStringList &otherFolders) const;
    // The path, if it is a page's and stays inside the vault.
    [[nodiscard]] Result<QString> checkedPath(const QString &file) const;
    // The file, or with a number if one has that name in any case.
    [[nodiscard]] QString freeName(const QString &file) const;
    // The visible files in raw/ and below, of any kind and not excluded, in order.
    [[nodiscard]] QStringList rawFiles() const;

    [[nodiscard]] Result<TextFile> read(const QString &file) const;
    // `text` has LF, and is saved in the file's encoding and with its line ends. If that encoding cannot hold it, the
    // file becomes UTF-8, and its old bytes go to the archive: they may have been another code page's.
    Result<> write(const QString &file, const QString &text) const;
    Result<> move(const QString &from, const QString &to) const;

private:
    void listFolder(const QString &folder, const QStringList &otherFolders, Exclusions &excluded,
                    Listing &listing) const;

    QString m_root;
    QString m_excluded;
};

} // namespace mos
