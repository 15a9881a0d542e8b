#include "automation/curation/wiki_agent.h"

#include "automation/curation/page_text.h"
#include "automation/learning/model_reply.h"
#include "base/files.h"
#include "text/content_terms.h"
#include "text/secrets.h"
#include "text/unicode.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace mos {

namespace {

constexpr qsizetype maxPages = 8;
constexpr qsizetype maxPoints = 30;
constexpr qsizetype maxTitles = 60;
constexpr qsizetype maxSchemaLength = 5000;
constexpr qsizetype maxLineLength = 800;
constexpr qsizetype maxTitleLength = 100;
constexpr double minShare = 0.4; // of a statement's words that its source must have

// One line that can be no link, picture, heading or mark.
QString plainLine(const QString &text, qsizetype longest)
{
    static const QRegularExpression markup(R"(^(?:[-*>]+|#+) +|<!--|-->|\[\[|</?(?i:script|img|iframe|a)\b[^>]*>)");
    return maskSecrets(safeLeft(withLinksAsText(text.simplified()).remove(markup), longest).toString().trimmed());
}

// Also by their digits alone: 10,000 is 10000.
QSet<QString> numbersIn(const QString &text)
{
    static const QRegularExpression number(R"(\d+(?:[.,]\d+)*)");
    QSet<QString> numbers;
    for (const QRegularExpressionMatch &match : number.globalMatch(text))
        numbers << match.captured().remove(',').remove('.');
    return numbers;
}

bool isFounded(const QString &line, const ContentTerms &source, const QSet<QString> &numbers)
{
    return numbers.contains(numbersIn(line)) && ContentTerms(line).shareIn(source) >= minShare;
}

} // namespace

ChatRequest requestForPages(const QString &origin, const QString &piece, const Schema &schema,
                            const QStringList &titles)
{
    static const QString instructions = QString::fromUtf8(readResource("prompts/wiki.txt")).trimmed();
    static const QJsonObject form = QJsonDocument::fromJson(readResource("prompts/wiki-schema.json")).object();
    return {instructions,
            QString("SCHEMA.md:\n%1\n\nExisting pages:\n%2\n\nSource (%3):\n%4")
                .arg(safeLeft(schema.text, maxSchemaLength).toString(), titles.join('\n'), origin, piece),
            form};
}

Result<QJsonArray> pagesInReply(const QString &reply, const QString &piece, const Schema &schema)
{
    const auto items = parseModelList(reply, "pages");
    if (!items)
        return items.error();
    const ContentTerms source(piece);
    const QSet<QString> numbers = numbersIn(piece);
    const auto linesOf = [](const QJsonValue &value, qsizetype longest) {
        QStringList lines = value.toVariant().toStringList().mid(0, maxPoints);
        for (QString &line : lines)
            line = plainLine(line, longest);
        lines.removeAll(QString());
        return lines;
    };

    QJsonArray pages;
    for (const QJsonObject &item : items->mid(0, maxPages)) {
        const QString title = plainLine(item["title"].toString(), maxTitleLength);
        const auto isUnfounded = [&](const QString &line) {
            return !isFounded(line, source, numbers + numbersIn(title));
        };
        QStringList summary = linesOf(item["summary"], maxLineLength);
        QStringList points = linesOf(item["points"], maxLineLength);
        summary.removeIf(isUnfounded);
        points.removeIf(isUnfounded);
        if (title.isEmpty() || (summary.isEmpty() && points.isEmpty()))
            continue;
        QStringList tags = linesOf(item["tags"], maxTitleLength).replaceInStrings("#", "").replaceInStrings(" ", "-");
        tags.removeIf([&](const QString &tag) { return !schema.allows(tag); });
        const QString type = item["type"].toString().toLower();
        const QString opening = summary.isEmpty() ? points.takeFirst() : summary.front();
        pages.append(QJsonObject{{"title", title},
                                 {"type", pageTypes.contains(type) ? type : pageTypes.front()},
                                 {"tags", QJsonArray::fromStringList(tags)},
                                 {"summary", opening},
                                 {"points", QJsonArray::fromStringList(points)},
                                 {"related", QJsonArray::fromStringList(linesOf(item["related"], maxTitleLength))}});
    }
    return pages;
}

std::optional<QJsonObject> foundedPart(QJsonObject page, const QString &text)
{
    const ContentTerms source(text);
    const QSet<QString> numbers = numbersIn(text) + numbersIn(page["title"].toString());
    QStringList lines = QStringList(page["summary"].toString()) + page["points"].toVariant().toStringList();
    lines.removeIf([&](const QString &line) { return !isFounded(line, source, numbers); });
    if (lines.isEmpty())
        return std::nullopt;
    page["summary"] = lines.takeFirst();
    page["points"] = QJsonArray::fromStringList(lines);
    return page;
}

QStringList titlesNear(const QString &piece, const std::vector<PageHead> &pages)
{
    const ContentTerms source(piece);
    std::multimap<double, QString, std::greater<>> ranked;
    for (const PageHead &page : pages) {
        if (const double share = page.isArticle() ? ContentTerms(page.title).shareIn(source) : 0;
            share >= 0.5 || (page.isArticle() && piece.contains(page.title)))
            ranked.emplace(share, page.title);
    }
    QStringList titles;
    for (const auto &[share, title] : ranked)
        titles << title;
    return titles.mid(0, maxTitles);
}

} // namespace mos
