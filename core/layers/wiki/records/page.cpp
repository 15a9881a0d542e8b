#include "layers/wiki/records/page.h"

#include "layers/wiki/records/marked_section.h"
#include "text/frontmatter.h"
#include "text/secrets.h"
#include "text/splitting.h"
#include "text/unicode.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace mos {

namespace {

constexpr qsizetype maxTitleLength = 200;
constexpr qsizetype maxLeadLength = 120;

QStringList listIn(const QJsonObject &fields, const QString &name, const QString &plural, const QString &separators)
{
    QStringList items;
    for (const QJsonValue &value : {fields.value(name), fields.value(plural)})
        items << (value.isArray() ? value.toVariant().toStringList()
                                  : value.toString().split(QRegularExpression(separators)));
    for (QString &item : items)
        item = safeLeft(item.simplified(), maxTitleLength).toString();
    items.removeAll(QString());
    return items;
}

QString propertiesIn(const QJsonObject &fields, bool isCurated)
{
    // The title and names are in each passage's first line already. The others are bookkeeping.
    QStringList unsaid = {"title",  "alias",     "aliases", "tag",     "tags",    "cssclass", "cssclasses",
                          "layout", "permalink", "publish", "created", "updated", "modified"};
    if (isCurated)
        unsaid << "type" << "status" << "sources";
    QStringList lines;
    for (auto field = fields.begin(); field != fields.end(); ++field) {
        const QString value = field->toVariant().toStringList().join(", ").simplified();
        if (!value.isEmpty() && !unsaid.contains(field.key(), Qt::CaseInsensitive))
            lines << field.key().simplified() + ": " + value;
    }
    return lines.join('\n');
}

// Only with the year first, since 03/04/2022 is two days.
QDate dayIn(const QString &text)
{
    static const QRegularExpression date(R"((?<!\d)((?:19[7-9]|20\d)\d)([-_./]?)(\d\d)\2(\d\d)(?!\d))");
    const QRegularExpressionMatch match = date.match(text);
    return {match.captured(1).toInt(), match.captured(3).toInt(), match.captured(4).toInt()};
}

QDate dayOf(const QJsonObject &fields, const QString &file)
{
    for (auto field = fields.begin(); field != fields.end(); ++field) {
        if (const QDate day = dayIn(field->toString());
            field.key().compare(u"date", Qt::CaseInsensitive) == 0 && day.isValid())
            return day;
    }
    return dayIn(file);
}

} // namespace

bool PageHead::isAside() const
{
    return file.startsWith(archiveFolder) || file.startsWith(u"_meta/") || file == u"log.md" || file == u"SCHEMA.md";
}

bool PageHead::isArticle() const
{
    return !isAside() && !file.startsWith(rawFolder) && file != indexFile;
}

ParsedPage::ParsedPage(PageHead known, QString masked) : head(std::move(known)), text(std::move(masked))
{
    const Frontmatter front(text);
    problem = front.problem;
    bodyBegin = problem.isEmpty() ? front.bodyBegin : 0;
    outline = Outline(text, front.bodyBegin);
    const QString own = withMarksBlanked(text, true);
    if (own != text && !head.isArticle()) { // a generated list is no tie between pages
        std::erase_if(outline.links, [&](const Outline::Link &link) { return own[link.begin] == ' '; });
    }
    const bool opensWithTitle = !outline.headings.empty() && outline.headings.front().level == 1;
    head.title = front.fields.value(u"title").toString().trimmed();
    if (head.title.isEmpty())
        head.title = opensWithTitle ? outline.headings.front().text : maskSecrets(head.stem());
    head.title = safeLeft(head.title.simplified(), maxTitleLength).toString();
    head.aliases = listIn(front.fields, "alias", "aliases", ",");
    head.tags =
        listIn(front.fields, "tag", "tags", R"([,\s]+)").replaceInStrings(QRegularExpression("^#"), {}) + outline.tags;
    head.tags.removeDuplicates();
    if (problem.isEmpty()) // a broken block is read as text
        properties = propertiesIn(front.fields, text.contains(MarkedSection::opening));
    day = dayOf(front.fields, head.file);
}

bool ParsedPage::onlyRepeats() const
{
    static const QRegularExpression prose(R"(^[ \t]*[^#\s])", QRegularExpression::MultilineOption);
    return text.contains(MarkedSection::opening) && !withMarksBlanked(text, true).sliced(bodyBegin).contains(prose);
}

Visibility ParsedPage::visibility() const
{
    return head.isAside() || onlyRepeats() ? Visibility::SearchOnly : Visibility::Recallable;
}

AnalyzedText ParsedPage::passages() const
{
    // Neither says anything to a reader.
    static const QRegularExpression noise(R"(^(?:\[[^]^\n][^]\n]*\]: +\S+(?: +["'(].*)?|[-=]{3,}| +)[ \t]*$\n?)",
                                          QRegularExpression::MultilineOption);
    AnalyzedText analyzed({}, {}, Speaker::Nobody);
    QString names = head.aliases.isEmpty() ? QString() : " (" + head.aliases.join(", ") + ')';
    for (const QString &tag : head.tags)
        names += outline.tags.contains(tag) ? QString() : " #" + tag;
    const auto add = [&](const QString &heading, QStringView piece) {
        const QString lead = head.title + (heading.isEmpty() || heading == head.title ? QString() : " › " + heading);
        const QString whole =
            QString(safeLeft(lead, maxLeadLength).toString() +
                    safeLeft(std::exchange(names, {}), 2 * maxLeadLength).toString() + '\n' + piece.toString())
                .trimmed();
        analyzed.pieces.push_back({whole, PassageTerms(whole, {}, Speaker::Nobody)});
    };
    for (const QString &piece : splitPassages(properties))
        add({}, piece);
    const QString shown = withMarksBlanked(text, !head.isArticle() || !onlyRepeats());
    std::vector<Outline::Heading> headings = outline.headings;
    std::erase_if(headings,
                  [&](const Outline::Heading &heading) { return shown[heading.end - 1] != text[heading.end - 1]; });
    QString unused; // headings with nothing of their own go before the next
    for (size_t next = 0; next <= headings.size(); ++next) {
        const qsizetype begin = next == 0 ? bodyBegin : headings[next - 1].end;
        const qsizetype end = next == headings.size() ? text.size() : headings[next].begin;
        const QString own =
            next == 0 || headings[next - 1].text == head.title ? QString() : headings[next - 1].text.simplified();
        const QString heading = unused + (unused.isEmpty() || own.isEmpty() ? "" : " › ") + own;
        const QString section = shown.mid(begin, std::max<qsizetype>(end - begin, 0)).remove(noise);
        const QStringList pieces = splitPassages(section);
        for (const QString &piece : pieces)
            add(heading, piece);
        unused = pieces.empty() ? heading.left(maxLeadLength) : QString();
    }
    if (analyzed.pieces.empty() || !unused.isEmpty())
        add(unused, {});
    return analyzed;
}

QString withoutPartsHolding(const QString &text, const std::function<bool(const QString &)> &holds)
{
    if (!holds(text))
        return text;
    QStringList paragraphs = text.split("\n\n");
    for (QString &paragraph : paragraphs) {
        QStringList lines = paragraph.split('\n');
        if (holds(paragraph) && lines.removeIf(holds) > 0)
            paragraph = lines.join('\n');
    }
    paragraphs.removeIf(holds);
    const QString kept = paragraphs.join("\n\n");
    return holds(kept) ? QString() : kept;
}

QString stemForTitle(const QString &title)
{
    static const QRegularExpression sharp(R"((?<=\p{L})#)");
    static const QRegularExpression forbidden(R"([][*"\\/<>:|?#^`\p{Cc}]+)");
    static const QRegularExpression ends(R"(^[. ]+|[. ]+$)");
    const QString stem = safeLeft(QString(title).replace(sharp, " sharp").replace(forbidden, " ").simplified(), 70)
                             .toString()
                             .remove(ends);
    return stem.isEmpty() ? QStringLiteral("Untitled") : stem;
}

} // namespace mos
