#include "automation/curation/schema.h"

#include "base/files.h"
#include "layers/wiki/records/page_table.h"
#include "text/frontmatter.h"

namespace mos {

Schema::Schema(QString markdown) : text(std::move(markdown))
{
    static const QRegularExpression tagsHeading(R"((?i)\btags?\b|taxonomy)");
    static const QRegularExpression marked(R"(`#?([^`\s]+)`|(?<!\S)#([^\s#,;]+))");
    // "- tag: what it is for", "- one, two" or "- **Group:** one, two"
    static const QRegularExpression item(R"(^\s*[-*+] +(?:[^:]*:\W* (?=[\w/-]+, ))?\**([\w/-]+(?:, +[\w/-]+)*))",
                                         QRegularExpression::UseUnicodePropertiesOption);
    const Outline outline(text, Frontmatter(text).bodyBegin);
    for (const Outline::Heading &heading : outline.headings) {
        if (!heading.text.contains(tagsHeading))
            continue;
        qsizetype at = heading.end;
        for (const QString &line : text.sliced(at, outline.endOfSection(heading) - at).split('\n')) {
            const qsizetype before = tags.size();
            for (const QRegularExpressionMatch &match : marked.globalMatch(line))
                tags << match.captured(1) + match.captured(2);
            if (tags.size() == before)
                tags << item.match(line).captured(1).remove(' ').split(',', Qt::SkipEmptyParts);
            at += line.size() + 1;
            endOfList = tags.size() > before ? at - 1 : endOfList;
        }
    }
}

Schema Schema::load(Database &db)
{
    return Schema(pageText(db, findPage(db, file).value_or(PageHead()).id));
}

QString Schema::firstText(const std::vector<PageHead> &pages)
{
    const Schema plain(QString::fromUtf8(readResource("wiki-templates/schema.md")));
    std::set<QString> used;
    for (const PageHead &page : pages) {
        for (const QString &tag : page.isArticle() ? page.tags : QStringList())
            used.insert(tag.toLower());
    }
    QString text = plain.text;
    for (const QString &tag : used)
        text += plain.allows(tag) ? QString() : "- `" + tag + "`\n";
    return text;
}

bool Schema::allows(const QString &tag) const
{
    return tags.isEmpty() || tags.contains(tag, Qt::CaseInsensitive) ||
           tags.contains(tag.section('/', 0, 0), Qt::CaseInsensitive);
}

QString Schema::withTag(const QString &tag) const
{
    return QString(text).insert(endOfList, "\n- `" + tag + '`');
}

} // namespace mos
