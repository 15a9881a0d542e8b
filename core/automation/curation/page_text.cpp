#include "automation/curation/page_text.h"

#include "text/frontmatter.h"
#include "text/markdown_outline.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace mos {

namespace {

const QString generator = QStringLiteral("memory-os");

QString withParagraphAt(const QString &text, qsizetype at, const QString &paragraph)
{
    const QString above = text.first(at);
    const char *gap = above.endsWith('\n') ? "\n" : "\n\n";
    return above + (above.isEmpty() || above.endsWith(u"\n\n") ? "" : gap) + paragraph +
           (at == text.size() ? "\n" : "\n\n") + text.sliced(at);
}

} // namespace

QString folderForType(const QString &type)
{
    static const QStringList folders = {"concepts/", "entities/", "comparisons/"};
    return folders.value(pageTypes.indexOf(type));
}

bool isGenerated(const QString &text)
{
    return Frontmatter(text).fields.value(u"generator") == generator;
}

QString newPageText(const Contribution &contribution, const QString &today)
{
    QStringList fields = {frontmatterLine("title", contribution.title)};
    if (!contribution.type.isEmpty())
        fields << "type: " + contribution.type << frontmatterLine("tags", QJsonArray::fromStringList(contribution.tags))
               << "status: seedling" << frontmatterLine("created", today) << frontmatterLine("updated", today);
    return "---\n" + fields.join('\n') + "\ngenerator: " + generator + "\n---\n\n# " + contribution.title + '\n';
}

QStringList sectionLines(const Contribution &contribution, const QString &others)
{
    const bool opensPage =
        !contribution.summary.isEmpty() && isGenerated(others) && !others.contains(u"\n## Summary\n");
    QStringList paragraphs;
    if (opensPage)
        paragraphs << "## Summary" << contribution.summary;
    if (!contribution.heading.isEmpty())
        paragraphs << "## " + contribution.heading;
    paragraphs << (opensPage ? QString() : contribution.summary) << contribution.lines.join('\n');
    paragraphs.removeAll(QString());
    // Without the blank line, Markdown takes the closing mark for a part of the last item.
    return paragraphs.join("\n\n").split('\n') << QString();
}

QString withSectionAdded(const QString &text, const MarkedSection &section)
{
    const Outline outline(text, Frontmatter(text).bodyBegin);
    const Outline::Heading *related = section.kind == SectionKind::Related ? nullptr : outline.findHeading("Related");
    qsizetype at = related ? related->begin : text.size();
    for (const MarkedSection &other : MarkedSection::allIn(text))
        at = other.begin < at && at < other.end ? other.begin : at;
    return withParagraphAt(text, at, section.text());
}

QString withSectionLines(QString text, MarkedSection section, const QStringList &lines)
{
    section.lines = lines;
    if (!hashesOf(lines).empty())
        return text.replace(section.begin, section.end - section.begin, section.text());
    const qsizetype gap = QStringView(text).first(section.begin).endsWith(u"\n\n") ? 1 : 0;
    return text.remove(section.begin - gap, section.end + 1 - section.begin + gap);
}

QString withChangeNoted(const QString &text, const QString &origin, bool isCited, const QString &today)
{
    if (origin.isEmpty() || !isGenerated(text))
        return text;
    QStringList sources = Frontmatter(text).fields.value(u"sources").toVariant().toStringList();
    if (!isCited)
        sources.removeAll(origin);
    else if (!sources.contains(origin))
        sources << origin;
    const QString cited = withField(text, "sources", QJsonArray::fromStringList(sources)).valueOr(text);
    return withField(cited, "updated", today).valueOr(cited);
}

bool isHollow(const QString &text)
{
    static const QRegularExpression titleAlone(R"(\A\s*(?:# .*)?\s*\z)");
    static const QRegularExpression ownFields(
        R"(\A(?:(?:(?:title|type|tags|created|updated|generator|sources):.*|status: seedling|\s*- .*)?\n)*\z)");
    const auto isRelated = [](const MarkedSection &section) { return section.kind == SectionKind::Related; };
    const Frontmatter front(text);
    return std::ranges::all_of(MarkedSection::allIn(text), isRelated) &&
           text.sliced(front.begin, front.end - front.begin).contains(ownFields) &&
           withMarksBlanked(text, true).sliced(front.bodyBegin).contains(titleAlone);
}

QString withLinksAdded(const QString &text, const QStringList &targets)
{
    const QString items = "- [[" + targets.join("]]\n- [[") + "]]";
    const Outline outline(text, Frontmatter(text).bodyBegin);
    const Outline::Heading *related = outline.findHeading("Related");
    if (!related)
        return withParagraphAt(text, text.size(), "## Related\n\n" + items);
    qsizetype at = outline.endOfSection(*related);
    while (at > related->end && text[at - 1].isSpace())
        --at;
    const bool followsItem = QStringView(text).sliced(text.lastIndexOf('\n', at - 1) + 1).startsWith(u"- ");
    return text.first(at) + (followsItem ? "\n" : "\n\n") + items + text.sliced(at);
}

QString withLinksAsText(QString text)
{
    static const QRegularExpression link(R"(!?\[\[(?:[^][|]*\|)?([^][]*)\]\]|!?\[([^][]*)\]\([^)]*\))");
    return text.replace(link, R"(\1\2)");
}

} // namespace mos
