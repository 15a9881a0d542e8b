#include "automation/curation/survey.h"

#include "automation/curation/page_text.h"
#include "compute/kernels.h"
#include "layers/wiki/records/page_table.h"
#include "search/vector_table.h"
#include "text/frontmatter.h"
#include "text/splitting.h"
#include "text/unicode.h"

namespace mos {

namespace {

constexpr qsizetype maxSummaryLength = 160;
constexpr size_t maxClose = 3;
constexpr float minSimilarity = 1.3F; // on the calibration's scale, where a prompt and its answer are 1

QString summaryOf(const ParsedPage &page, const QJsonObject &fields)
{
    static const QRegularExpression prose(R"(^(?![#>|<!`~=\s]|[-*+]{3}|\[[^]]*\]:)(?:[-*+] )?(.+(?:\n[\p{L}].*)*))",
                                          QRegularExpression::MultilineOption);
    static const QRegularExpression markup(R"(\*\*|\[\[|<!--| \(fact \d+, [\d-]+\)|(?<!\S)#(?=\w))");
    QString text = fields["summary"].toString(fields["description"].toString());
    if (text.isEmpty()) {
        const Outline::Heading *heading = page.outline.findHeading("Summary");
        const QString body = page.text.mid(heading ? heading->end : page.bodyBegin, 4000);
        text = prose.match(body.section("```", 0, 0)).captured(1);
    }
    text = withLinksAsText(text.simplified()).remove(markup);
    const std::vector<QStringView> sentences = splitSentences(text, text.size() + 1);
    const QStringView first = sentences.empty() ? QStringView() : sentences.front();
    return first.size() <= maxSummaryLength ? first.toString()
                                            : safeLeft(first, maxSummaryLength).toString().section(' ', 0, -2) + "…";
}

// By page: the mean of its passages, padded for the kernel.
std::map<qint64, Vector> pageVectors(Database &db, const VectorSpace &space)
{
    const size_t padded =
        (space.calibration.dimensions() + kernels::blockSize - 1) / kernels::blockSize * kernels::blockSize;
    std::map<qint64, Vector> vectors;
    for (Rows rows = db.query("SELECT record_id, scale, code FROM passages p CROSS JOIN vectors ON passage_id = p.id "
                              "WHERE source = ? AND space = ?",
                              static_cast<int>(wikiSource), space.id);
         rows.next();) {
        const QByteArray code = rows.bytes(2).leftJustified(static_cast<qsizetype>(padded), 0);
        Vector &sum = vectors.try_emplace(rows.integer(0), padded).first->second;
        kernels::table().accumulate(reinterpret_cast<const int8_t *>(code.data()), static_cast<float>(rows.real(1)),
                                    padded, sum.data());
    }
    return vectors;
}

} // namespace

Survey::Survey(Database &db) : names(pageHeads(db)), schema(Schema::load(db))
{
    for (const PageHead &head : names.pages()) {
        if (!head.isArticle() && head.file != indexFile)
            continue;
        const ParsedPage page(head, pageText(db, head.id));
        Article &article = articles.emplace_back(Article{head, page.problem});
        article.summary = summaryOf(page, Frontmatter(page.text).fields);
        article.isGenerated = isGenerated(page.text);
        article.links = page.outline.links;
        for (const MarkedSection &section : MarkedSection::allIn(page.text)) {
            if (section.kind == SectionKind::Related)
                article.relatedKey = section.key;
        }
        for (const Outline::Link &link : article.links) {
            if (const PageHead *target = names.resolve(head.file, link.target); target && target->id != head.id)
                article.linked << target->id;
        }
        for (const Outline::Heading &heading : page.outline.headings)
            article.anchors << heading.text;
    }
    for (Article &article : articles)
        m_byId.insert(article.head.id, &article);
}

void Survey::findClose(Database &db)
{
    struct Point
    {
        Article *article;
        Vector vector;
        Quantised code;
        std::multimap<float, size_t, std::greater<>> closest{};
    };
    const auto space = currentSpace(db);
    if (!space)
        return;
    std::vector<Point> points;
    for (auto &[id, vector] : pageVectors(db, *space)) {
        normalise(vector);
        if (Article *article = m_byId.value(id); article && article->head.isArticle())
            points.push_back({article, vector, Quantised::of(vector)});
    }
    const auto note = [](Point &point, float cosine, size_t other) {
        point.closest.emplace(cosine, other);
        if (point.closest.size() > maxClose)
            point.closest.erase(std::prev(point.closest.end()));
    };
    for (size_t one = 0; one < points.size(); ++one) {
        for (size_t other = 0; other < one; ++other) {
            const Quantised &code = points[other].code;
            const float cosine = code.scale * kernels::table().dot(points[one].vector.data(),
                                                                   reinterpret_cast<const int8_t *>(code.code.data()),
                                                                   points[one].vector.size());
            if (space->calibration.similarity(cosine) >= minSimilarity) {
                note(points[one], cosine, other);
                note(points[other], cosine, one);
            }
        }
    }
    for (size_t one = 0; one < points.size(); ++one) {
        for (const auto &[cosine, other] : points[one].closest) {
            if (std::ranges::any_of(points[other].closest, [&](const auto &back) { return back.second == one; }))
                points[one].article->close.push_back(points[other].article);
        }
    }
}

QString Survey::linkTo(const PageHead &page) const
{
    const QString target = names.targetFor(page);
    const bool needsLabel =
        page.title.compare(target, Qt::CaseInsensitive) != 0 && !page.title.contains(QRegularExpression("[][|]"));
    return "[[" + target + (needsLabel ? '|' + page.title : QString()) + "]]";
}

} // namespace mos
