#include "layers/wiki/records/link_mending.h"

#include "text/frontmatter.h"

#include <QDir>
#include <QUrl>

#include <ranges>

namespace mos {

namespace {

QDir folderOf(const QString &file)
{
    return {"/vault/" + file.section('/', 0, -2)};
}

QString asUrl(const QString &path)
{
    QString url;
    for (const QChar c : path)
        url += QStringView(u" %()<>#:").contains(c) ? QString::fromLatin1(QUrl::toPercentEncoding(c)) : c;
    return url;
}

// In the manner in which it was written.
QString respelled(const Outline::Link &link, const QString &inFile, const PageHead &page, const PageNames &names)
{
    const bool hasExtension = link.target.endsWith(u".md", Qt::CaseInsensitive);
    const QString relative = folderOf(inFile).relativeFilePath("/vault/" + page.file);
    if (link.form != Outline::Link::Wiki)
        return asUrl(hasExtension ? relative : relative.chopped(3));
    for (const QString &target :
         {link.target.contains('/') ? page.file.chopped(3) : names.targetFor(page), '/' + page.file.chopped(3)}) {
        if (names.resolve(inFile, target) == &page)
            return hasExtension ? target + ".md" : target;
    }
    return page.file;
}

} // namespace

QString withLinksMended(QString text, const QString &file, const PageNames &before, const PageNames &after,
                        const QString &from, const QString &to)
{
    // Unlike www.example.com, or the x in h[n](x).
    static const QRegularExpression namesFile(
        R"((?i)^(?!www\.)(?![^/]*\.(?:com|org|net|io)(?:/|$))(?:.*\.[a-z][a-z\d]{1,5}$|\.\.?/))");
    const auto moved = [&](const QString &name) { return name == from ? to : name; };
    const QString newFile = moved(file);
    const Outline outline(text, Frontmatter(text).bodyBegin);
    for (const Outline::Link &link : outline.links | std::views::reverse) {
        const PageHead *was = before.resolve(file, link.target);
        const PageHead *wanted = was ? after.resolve({}, '/' + moved(was->file)) : nullptr;
        // Other programs follow a Markdown link only as a path from the page.
        const QString path = QDir::cleanPath(folderOf(file).filePath(link.target));
        const bool isPath = link.form != Outline::Link::Wiki && !link.target.isEmpty() && !link.target.startsWith('/');
        const bool pathBreaks =
            isPath && (was && was->file == from ? true : folderOf(file).path() != folderOf(newFile).path());
        // It may still be found by a title that was its name, but not by Obsidian.
        const bool namesOld = was && was->file == from && PageNames::nameIn(link.target) == PageNames::nameIn(from) &&
                              PageNames::nameIn(from) != PageNames::nameIn(to);
        QString target;
        if (wanted && !link.target.isEmpty() &&
            (pathBreaks || namesOld || after.resolve(newFile, link.target) != wanted))
            target = respelled(link, newFile, *wanted, after);
        else if (!was && pathBreaks && link.target.contains(namesFile))
            target = asUrl(folderOf(newFile).relativeFilePath(path));
        if (!target.isEmpty())
            text.replace(link.targetBegin, link.targetEnd - link.targetBegin, target);
    }
    return text;
}

} // namespace mos
