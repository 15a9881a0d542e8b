#pragma once

#include "layers/wiki/records/vault.h"
#include "memory/forward.h"

#include <QSet>

namespace mos {

// A page's move, with the changes to the pages that link to it.
struct PageMove
{
    struct Edit
    {
        QString file; // before the move
        QString before;
        QString after;
    };

    [[nodiscard]] PageMove reversed() const;

    QString from;
    QString to;
    std::vector<Edit> edits{};
};

// A page as an editor last read or wrote it.
struct OpenPage
{
    QString root; // of its vault, which the settings may have left since
    qint64 id = 0;
    QString file{};
    QString text{};  // as it is, secrets and all, with LF
    QString draft{}; // the file in the home that has what could not be saved
};

// The owner's own changes to the vault's files. Each is on disk and in the index when it returns, keeps the file's
// encoding and line ends, and replaces no text that the owner has not seen.
class WikiEditor
{
public:
    struct Parts
    {
        const Home &home;
        const Clock &clock;
        Store &store;
        VaultScanner &wiki;
    };

    explicit WikiEditor(const Parts &parts) : m_parts(parts) {}

    Result<OpenPage> open(const QString &file);
    // To the page, wherever it has been moved. Changes to other lines are merged. Returns whether the same lines had
    // changed, so that the text went into a new one beside it. A text that cannot be written to the vault is kept in
    // the home.
    Result<bool> save(OpenPage &page, const QString &text);
    // Returns its file. With no template it is bare. A folder ends in a slash.
    Result<QString> create(const QString &title, const QString &templateName, const QString &folder = {});
    // Saves a picture for that page. Returns what a link calls it.
    Result<QString> attach(const QString &file, const QString &name, const QByteArray &bytes);

    // `name` is the new path within the vault.
    Result<PageMove> planRename(const QString &file, const QString &name);
    PageMove planArchiving(const QString &file);
    // Does nothing if the new name is taken or a page is not as planned.
    Result<> move(const PageMove &move);

private:
    Result<Vault> presentVault();
    Result<bool> saveInVault(OpenPage &page, const QString &text);

    Parts m_parts;
};

} // namespace mos
