#include "layers/wiki/records/exclusions.h"

#include "base/files.h"
#include "base/text_file.h"
#include "text/markdown_fences.h"

#include <QFileInfo>
#include <QJsonArray>

#include <ranges>

namespace mos {
namespace {

const QStringList leftByTools = {"node_modules/",     "logseq/bak/",       "logseq/version-files/", "*.sync-conflict-*",
                                 "*conflicted copy*", "*_conflict-[0-9]*", "*(conflict [0-9]*"};

// Qt's own translation of wildcards knows no `**`.
QString expressionFor(const QString &glob)
{
    static const QRegularExpression part(R"((?<![^/])\*\*/|\*+|\?|\[[!^]?\]?[^\]]*\]|\\?.)");
    static const QHash<QString, QString> wildcards = {{"**/", "(?:[^/]+/)*"}, {"?", "[^/]"}};
    QString expression;
    for (const QRegularExpressionMatch &match : part.globalMatch(glob)) {
        QString written = match.captured();
        if (wildcards.contains(written))
            expression += wildcards[written];
        else if (written.startsWith('*'))
            expression += expression.endsWith('/') && match.capturedEnd() == glob.size() ? "[^/]+" : "[^/]*";
        else if (written.startsWith('[') && written.size() > 1)
            expression += written.replace("[!", "[^");
        else
            expression += QRegularExpression::escape(written.right(1));
    }
    return expression;
}

} // namespace

Exclusions::Exclusions(QString root, const QString &chosen)
    : m_root(std::move(root)),
      m_chosen(globsIn(chosen.split(QRegularExpression(R"(\s*[,\n]\s*)")), QRegularExpression::CaseInsensitiveOption))
{
    const auto read = readJsonObject(m_root + '/' + obsidianSettings);
    const QFileInfo file(m_root + '/' + obsidianSettings);
    m_isObsidianBroken = file.exists() && (!read || file.size() == 0);
    const QJsonObject settings = read ? *read : QJsonObject();
    for (const auto &each : settings["userIgnoreFilters"].toArray()) {
        const QString filter = each.toString().trimmed().normalized(QString::NormalizationForm_C);
        const bool isExpression = filter.size() > 2 && filter.startsWith('/') && filter.endsWith('/');
        const QRegularExpression pattern(isExpression ? filter.sliced(1).chopped(1)
                                                      : '^' + QRegularExpression::escape(filter),
                                         QRegularExpression::CaseInsensitiveOption);
        if (!filter.isEmpty() && pattern.isValid())
            m_obsidian.push_back(pattern);
    }
}

Exclusions::Globs Exclusions::globsIn(const QStringList &lines, QRegularExpression::PatternOptions options)
{
    Globs globs;
    for (const QString &written : lines) {
        QString line = written.trimmed().normalized(QString::NormalizationForm_C);
        if (line.isEmpty() || line.startsWith('#'))
            continue;
        const bool includes = line.startsWith('!');
        line.remove(0, includes ? 1 : 0);
        const bool isForFolders = line.endsWith('/');
        line.chop(isForFolders ? 1 : 0);
        const QString anywhere = line.contains('/') ? "" : "(?:[^/]+/)*";
        const QRegularExpression pattern('^' + anywhere + expressionFor(line.mid(line.startsWith('/') ? 1 : 0)) +
                                             (isForFolders ? "/$" : "/?$"),
                                         options);
        if (pattern.isValid())
            globs.push_back({pattern, includes});
    }
    return globs;
}

std::optional<bool> Exclusions::excludes(const Globs &globs, const QString &name)
{
    for (const Glob &glob : globs | std::views::reverse) {
        if (name.contains(glob.pattern))
            return !glob.includes;
    }
    return std::nullopt;
}

QString Exclusions::reasonFor(const QString &file, bool isFolder)
{
    const QString name = isFolder ? file + '/' : file;
    for (qsizetype end = name.indexOf('/'); end >= 0; end = name.indexOf('/', end + 1)) {
        const QString folder = name.left(end + 1);
        if (!m_folders.contains(folder))
            m_folders.insert(folder, reasonForName(folder));
        if (!m_folders[folder].isEmpty())
            return m_folders[folder];
    }
    return isFolder ? QString() : reasonForName(name);
}

QString Exclusions::reasonForName(const QString &name)
{
    static const Globs copies = globsIn(leftByTools, QRegularExpression::CaseInsensitiveOption);
    const QString composed = name.normalized(QString::NormalizationForm_C); // macOS stores accents apart
    if (const auto chosen = excludes(m_chosen, composed))
        return *chosen ? QObject::tr("The setting wiki.exclude leaves it out.") : QString();
    if (m_isObsidianBroken)
        return QObject::tr("%1 cannot be read, so it is not known which notes are private.").arg(obsidianSettings);
    if (std::ranges::any_of(m_obsidian, [&](const QRegularExpression &filter) { return composed.contains(filter); }))
        return QObject::tr("It is among Obsidian's excluded files.");
    if (isIgnoredByGit(name))
        return QObject::tr("A .gitignore leaves it out.");
    return excludes(copies, composed) ? QObject::tr("It is a copy or a package that a tool has left.") : QString();
}

// The nearest .gitignore that speaks of it decides.
bool Exclusions::isIgnoredByGit(const QString &name)
{
    for (QString folder = name; !folder.isEmpty();) {
        folder.truncate(folder.chopped(1).lastIndexOf('/') + 1);
        if (!m_git.contains(folder)) {
            const QString path = m_root + '/' + folder;
            m_git.insert(folder, globsIn(legibleTextIn(path + ".git/info/exclude").split('\n') +
                                         legibleTextIn(path + gitIgnore).split('\n')));
        }
        if (const auto verdict =
                excludes(m_git[folder], name.sliced(folder.size()).normalized(QString::NormalizationForm_C)))
            return *verdict;
    }
    return false;
}

QString withoutComments(const QString &page)
{
    static const QRegularExpression codeOrMark("``[^`]{1,500}+``|`[^`]{1,500}+`|%%");
    if (!page.contains(u"%%"))
        return page;
    QString shown;
    FenceTracker fence;
    qsizetype from = 0;
    qsizetype lineBegin = 0;
    for (const QString &line : page.split('\n')) {
        const qsizetype begin = std::exchange(lineBegin, lineBegin + line.size() + 1);
        if (begin >= from)
            fence.read(line);
        if (fence.isOpen() || from >= lineBegin)
            continue;
        for (const QRegularExpressionMatch &match :
             codeOrMark.globalMatch(line, std::max<qsizetype>(from - begin, 0))) {
            const qsizetype at = begin + match.capturedStart();
            const qsizetype end = at >= from && match.captured() == u"%%" ? page.indexOf(u"%%", at + 2) : 0;
            // One that is never closed hides the rest, unless it is a per cent sign after a figure or a word.
            if (end == 0 || (end < 0 && at > 0 && !page[at - 1].isSpace()))
                continue;
            shown += QStringView(page).sliced(from, at - from);
            from = end < 0 ? page.size() : end + 2;
        }
    }
    return shown + page.sliced(from);
}

} // namespace mos
