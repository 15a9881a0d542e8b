#pragma once

#include <QHash>
#include <QRegularExpression>

#include <vector>

namespace mos {

// What a vault keeps private or is not its own writing: by Obsidian's excluded files, by each folder's .gitignore, by
// the owner's patterns, and the copies that sync tools and editors leave. Make one for each scan.
class Exclusions
{
public:
    static inline const QString obsidianSettings = QStringLiteral(".obsidian/app.json");
    static inline const QString gitIgnore = QStringLiteral(".gitignore");

    // `chosen` is wiki.exclude.
    Exclusions(QString root, const QString &chosen);

    // Why a file within the vault is left out, by its own name or a folder's. Empty if it is not.
    [[nodiscard]] QString reasonFor(const QString &file, bool isFolder = false);

private:
    // A line of a .gitignore.
    struct Glob
    {
        QRegularExpression pattern;
        bool includes = false;
    };
    using Globs = std::vector<Glob>;

    static Globs globsIn(const QStringList &lines, QRegularExpression::PatternOptions options = {});
    // Nothing if no line speaks of it.
    static std::optional<bool> excludes(const Globs &globs, const QString &name);
    // A folder's name ends in a slash.
    QString reasonForName(const QString &name);
    bool isIgnoredByGit(const QString &name);

    QString m_root;
    Globs m_chosen;
    bool m_isObsidianBroken = false;
    std::vector<QRegularExpression> m_obsidian;
    QHash<QString, Globs> m_git;       // by folder
    QHash<QString, QString> m_folders; // their reasons
};

// The page without what Obsidian hides between %% and %%. In code those are only signs.
QString withoutComments(const QString &page);

} // namespace mos
