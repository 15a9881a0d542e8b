#include "layers/wiki/records/page_names.h"

#include <QDir>
#include <QRegularExpression>

namespace mos {

namespace {

QString keyOf(const QString &path)
{
    const QString key = path.trimmed().normalized(QString::NormalizationForm_C).toCaseFolded();
    return key.endsWith(u".md") ? key.chopped(3) : key;
}

} // namespace

PageNames::PageNames(std::vector<PageHead> pages) : m_pages(std::move(pages))
{
    for (size_t place = 0; place < m_pages.size(); ++place) {
        for (const QString &name : namesOf(m_pages[place]))
            m_byName.insert(name, place);
    }
}

QString PageNames::nameIn(const QString &target)
{
    return keyOf(target).section('/', -1);
}

QStringList PageNames::namesOf(const PageHead &page)
{
    QStringList names = {nameIn(page.file), nameIn(page.title)};
    for (const QString &alias : page.aliases)
        names << nameIn(alias);
    names.removeDuplicates();
    return names;
}

bool PageNames::isLinkable(const QString &file)
{
    static const QRegularExpression reserved(R"([][|#^`\n])");
    return !file.contains(reserved);
}

bool PageNames::isAttachment(const QString &target)
{
    static const QRegularExpression extension(R"(\.(?!md$)[a-z][a-z\d]{1,5}$)",
                                              QRegularExpression::CaseInsensitiveOption);
    return target.contains(extension) || target.endsWith('/');
}

const PageHead *PageNames::resolve(const QString &fromFile, const QString &target) const
{
    enum Match { Relative, FromTop, Ending, Alias, Title, None };
    const QString key = keyOf(target.isEmpty() ? '/' + fromFile : target);
    const QString folder = keyOf(fromFile).section('/', 0, -2);
    const QString relative =
        key.startsWith('/') ? key.mid(1) : QDir::cleanPath(folder.isEmpty() ? key : folder + '/' + key);
    const auto matchOf = [&](const PageHead &page) {
        const QString path = keyOf(page.file);
        if (path == relative || path == key)
            return path == relative ? Relative : FromTop;
        if (page.file.startsWith(archiveFolder))
            return None;
        if (path.endsWith('/' + key))
            return Ending;
        if (std::ranges::any_of(page.aliases, [&](const QString &alias) { return keyOf(alias) == key; }))
            return Alias;
        return keyOf(page.title) == key ? Title : None;
    };
    const PageHead *best = nullptr;
    std::tuple<Match, bool, qsizetype, QString> bestRank;
    for (auto [each, end] = m_byName.equal_range(key.section('/', -1)); each != end; ++each) {
        const PageHead &page = m_pages[*each];
        const std::tuple rank(matchOf(page), !target.contains(page.stem()), page.file.count('/'), page.file);
        if (std::get<0>(rank) != None && (!best || rank < bestRank))
            std::tie(best, bestRank) = std::pair(&page, rank);
    }
    return best;
}

QString PageNames::targetFor(const PageHead &page) const
{
    const QString name = nameIn(page.file);
    const auto [first, end] = m_byName.equal_range(name);
    const bool isShared = std::any_of(first, end, [&](size_t place) {
        const QString &file = m_pages[place].file;
        return file != page.file && nameIn(file) == name && !file.startsWith(archiveFolder);
    });
    return isShared || page.file.startsWith(archiveFolder) ? page.file.chopped(3) : page.stem();
}

} // namespace mos
