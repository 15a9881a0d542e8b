#include "automation/curation/lists.h"

#include "automation/curation/page_text.h"
#include "base/clock.h"
#include "text/frontmatter.h"

namespace mos {

namespace {

constexpr size_t minInTopic = 3;
constexpr qsizetype maxRelated = 8;

using Articles = std::vector<const Survey::Article *>;

QStringList linesFor(const Survey &survey, const Articles &articles)
{
    QStringList lines;
    for (const Survey::Article *article : articles)
        lines << "- " + survey.linkTo(article->head) +
                     (article->summary.isEmpty() ? QString() : ": " + article->summary);
    return lines;
}

Contribution listIn(const QString &file, const QString &title, const QStringList &lines)
{
    return {
        .kind = SectionKind::List, .key = MarkedSection::keyFor({file}), .file = file, .title = title, .lines = lines};
}

QString typeByFolder(const QString &file)
{
    const auto found =
        std::ranges::find_if(pageTypes, [&](const QString &type) { return file.startsWith(folderForType(type)); });
    return found == pageTypes.end() ? QString() : *found;
}

} // namespace

std::vector<Contribution> mapsAndIndex(const Survey &survey)
{
    std::map<QString, Articles> folders;
    std::map<QString, Articles> topics;
    for (const Survey::Article &article : survey.articles) {
        const PageHead &head = article.head;
        if (!head.isArticle())
            continue;
        folders[head.file.section('/', 0, -2)].push_back(&article);
        std::set<QString> own;
        for (const QString &name :
             head.tags + QStringList(typeByFolder(head.file).isEmpty() ? head.file.section('/', 0, -2) : QString()))
            own.insert(name.isEmpty() ? name : stemForTitle(name).toLower());
        for (const QString &topic : own)
            topics[topic].push_back(&article);
    }

    std::vector<Contribution> lists;
    QStringList maps;
    for (const auto &[topic, articles] : topics) {
        if (topic.isEmpty() || articles.size() < minInTopic)
            continue;
        const QString name = "_meta/MOC " + topic;
        lists.push_back(listIn(name + ".md", "MOC " + topic, linesFor(survey, articles)));
        maps << "- [[" + name + '|' + topic + "]]";
    }
    QStringList groups;
    if (!maps.isEmpty())
        groups << "## Maps of content\n\n" + maps.join('\n');
    for (const auto &[folder, articles] : folders)
        groups << "## " + (folder.isEmpty() ? "Pages" : folder) + "\n\n" + linesFor(survey, articles).join('\n');
    if (!groups.isEmpty())
        lists.push_back(listIn(indexFile, "Index", groups.join("\n\n").split('\n')));
    return lists;
}

Contribution logOf(const std::vector<PageChange> &changes)
{
    QStringList lines;
    for (const PageChange &change : changes)
        lines << QString("- %1 `%2`: %3")
                     .arg(localTime(change.time).toString("yyyy-MM-dd hh:mm"), change.file, change.description());
    lines.removeDuplicates();
    return listIn("log.md", "Log", lines);
}

Contribution relatedPages(const Survey &survey, const Survey::Article &article, const QStringList &titles)
{
    QStringList lines;
    for (const QString &title : titles) {
        if (const PageHead *page = survey.names.resolve({}, title);
            page && page->isArticle() && page->id != article.head.id)
            lines << "- " + survey.linkTo(*page);
    }
    for (const Survey::Article *other : article.close)
        lines << "- " + survey.linkTo(other->head);
    lines.removeDuplicates();
    return {.kind = SectionKind::Related,
            .key = article.relatedKey.isEmpty() ? MarkedSection::keyFor({"related", QString::number(article.head.id)})
                                                : article.relatedKey,
            .file = article.head.file,
            .title = article.head.title,
            .heading = "Related",
            .lines = lines.isEmpty() ? QStringList("- [[index]]") : lines.mid(0, maxRelated)};
}

QStringList missingLinks(const Survey &survey, const Survey::Article &article)
{
    QStringList targets;
    for (const Survey::Article *other : article.close) {
        // One link is enough for a pair, and a generated page makes its own.
        if (!other->isGenerated && other->head.file > article.head.file && !article.linked.contains(other->head.id) &&
            !other->linked.contains(article.head.id))
            targets << survey.names.targetFor(other->head);
    }
    targets.sort();
    return targets;
}

QString withFrontmatterFilled(const QString &text, const Survey::Article &article)
{
    const Frontmatter front(text);
    if (!front.problem.isEmpty())
        return text;
    const PageHead &head = article.head;
    const QString day = localTime(head.time).date().toString(Qt::ISODate);
    const QString yaml = text.sliced(front.begin, front.end - front.begin);
    QString lines;
    for (const auto &[key, value] :
         {std::pair<QString, QString>("title", head.title),
          {"type", typeByFolder(head.file).isEmpty() ? pageTypes.front() : typeByFolder(head.file)},
          {"status", "seedling"},
          {"created", day}}) {
        if (!yaml.contains(QRegularExpression("(?m)^[\"']?" + key + "[\"']? *:")))
            lines += (key == u"title" ? frontmatterLine(key, value) : key + ": " + value) + '\n';
    }
    const QString filled =
        front.bodyBegin == 0 ? "---\n" + lines + "---\n" + text : QString(text).insert(front.end, lines);
    return Frontmatter(filled).problem.isEmpty() ? filled : text;
}

} // namespace mos
