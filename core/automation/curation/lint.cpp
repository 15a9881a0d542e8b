#include "automation/curation/lint.h"

#include "automation/curation/page_text.h"
#include "layers/wiki/records/page_table.h"
#include "text/frontmatter.h"
#include "text/unicode.h"

#include <QJsonArray>

#include <ranges>

namespace mos {

namespace {

using Kind = LintProblem::Kind;

QString lettersOf(const QString &name)
{
    return fold(name).removeIf([](QChar c) { return !c.isLetterOrNumber(); });
}

// The same but for punctuation, or for one slip of the hand in a name that is long enough to tell. Not in a number.
bool isSlipFor(QStringView one, QStringView other)
{
    constexpr qsizetype shortest = 5;
    if (std::abs(one.size() - other.size()) > 1 || std::min(one.size(), other.size()) < shortest)
        return !one.isEmpty() && one == other;
    const qsizetype head = std::ranges::mismatch(one, other).in1 - one.begin();
    one = one.sliced(head);
    other = other.sliced(head);
    while (!one.isEmpty() && !other.isEmpty() && one.back() == other.back()) {
        one.chop(1);
        other.chop(1);
    }
    const auto hasDigit = [](QStringView rest) {
        return std::ranges::any_of(rest, [](QChar c) { return c.isDigit(); });
    };
    const bool isSwap = one.size() == 2 && other.size() == 2 && one[0] == other[1] && one[1] == other[0];
    return !hasDigit(one) && !hasDigit(other) && (isSwap || std::max(one.size(), other.size()) <= 1);
}

// Closes the block, and quotes the values that YAML cannot read as they stand.
QString withFrontmatterMended(QString text)
{
    static const QRegularExpression opening(R"(\A\s*---[ \t]*\n(?:[\w-]+:.*\n|[ \t]*- .*\n|[ \t]+\S.*\n)+)");
    static const QRegularExpression field(R"(^([\w-]+):[ \t]+(.+)$)");
    if (const QRegularExpressionMatch fields = opening.match(text);
        fields.hasMatch() && Frontmatter(text).bodyBegin == 0)
        text.insert(fields.capturedEnd(), "---\n");
    const Frontmatter front(text);
    QStringList lines = text.sliced(front.begin, front.end - front.begin).split('\n');
    const auto reads = [](const QString &line) { return Frontmatter("---\n" + line + "\n---\n").problem.isEmpty(); };
    for (QString &line : lines) {
        const QRegularExpressionMatch match = field.match(line);
        if (line.startsWith('\t'))
            line.replace('\t', "  ");
        else if (match.hasMatch() && !reads(line))
            line = reads(line + ']') && match.captured(2).startsWith('[')
                       ? line + ']'
                       : frontmatterLine(match.captured(1), match.captured(2).trimmed());
    }
    return front.problem.isEmpty() ? text : text.replace(front.begin, front.end - front.begin, lines.join('\n'));
}

QString subjectOf(const Outline::Link &link, Kind kind)
{
    return kind == Kind::BrokenLink ? link.target : link.target + '#' + link.heading;
}

class Linter
{
public:
    Linter(Database &db, const Survey &survey) : m_db(db), m_survey(survey)
    {
        for (const Survey::Article &article : survey.articles) {
            m_linkedTo += article.linked;
            if (!article.head.isArticle())
                continue;
            m_names.emplace_back(lettersOf(article.head.stem()), &article.head);
            m_names.emplace_back(lettersOf(article.head.title), &article.head);
            for (const QString &group : groupsOf(article))
                m_groups[group].push_back(&article);
        }
    }

    void check(const Survey::Article &article)
    {
        const QString &file = article.head.file;
        if (!article.problem.isEmpty()) {
            const bool mends = Frontmatter(withFrontmatterMended(pageText(m_db, article.head.id))).problem.isEmpty();
            problems.push_back({Kind::Frontmatter, file, article.problem, mends ? file : QString()});
        }
        checkLinks(article);
        for (const QString &tag : article.head.tags)
            checkTag(article, tag);
        if (!article.head.isArticle() || article.isGenerated)
            return;
        const Survey::Article *kin = kinOf(article);
        if (kin && !m_linkedTo.contains(article.head.id))
            problems.push_back({Kind::Orphan, file, {}, kin->head.file, m_survey.names.targetFor(article.head)});
        if (kin && article.linked.isEmpty())
            problems.push_back({Kind::DeadEnd, file, {}, file, m_survey.names.targetFor(kin->head)});
    }

    std::vector<LintProblem> problems;

private:
    // From the narrowest to the widest.
    static QStringList groupsOf(const Survey::Article &article)
    {
        return article.head.tags + QStringList{'/' + article.head.file.section('/', 0, -2), QString()};
    }

    // The page that it has the most in common with. Null if it is the only one.
    [[nodiscard]] const Survey::Article *kinOf(const Survey::Article &article) const
    {
        if (!article.close.empty())
            return article.close.front();
        for (const QString &group : groupsOf(article)) {
            for (const Survey::Article *other : m_groups.at(group)) {
                if (other != &article)
                    return other;
            }
        }
        return nullptr;
    }

    void checkLinks(const Survey::Article &article)
    {
        const QString &file = article.head.file;
        QSet<QString> reported;
        const auto report = [&](Kind kind, const Outline::Link &link, const QString &replacement) {
            if (const QString subject = subjectOf(link, kind); !reported.contains(subject))
                problems.push_back({kind, file, *reported.insert(subject), file, replacement});
        };
        for (const Outline::Link &link : article.links) {
            const PageHead *page = m_survey.names.resolve(file, link.target);
            const Survey::Article *target = page ? m_survey.article(page->id) : nullptr;
            if (!page && !PageNames::isAttachment(link.target))
                report(Kind::BrokenLink, link,
                       link.form == Outline::Link::Definition ? QString() : likelyTarget(link.target));
            else if (target && !link.heading.isEmpty() && !link.heading.startsWith('^') &&
                     !hasHeading(*target, link.heading))
                report(Kind::BrokenHeading, link, {});
        }
    }

    bool hasHeading(const Survey::Article &article, const QString &heading)
    {
        QSet<QString> &anchors = m_anchors[article.head.id];
        if (anchors.isEmpty()) {
            for (const QString &anchor : article.anchors)
                anchors << lettersOf(anchor);
        }
        return anchors.contains(lettersOf(heading)) || anchors.contains(lettersOf(heading.section('#', -1)));
    }

    QString likelyTarget(const QString &target)
    {
        const QString letters = lettersOf(PageNames::nameIn(target));
        if (!m_likely.contains(letters)) {
            auto found = std::ranges::find(m_names, letters, &std::pair<QString, const PageHead *>::first);
            if (found == m_names.end())
                found = std::ranges::find_if(m_names, [&](const auto &name) { return isSlipFor(name.first, letters); });
            m_likely[letters] =
                found == m_names.end() || letters.isEmpty() ? QString() : m_survey.names.targetFor(*found->second);
        }
        return m_likely[letters];
    }

    void checkTag(const Survey::Article &article, const QString &tag)
    {
        const QStringList &listed = m_survey.schema.tags;
        if (m_survey.schema.allows(tag))
            return;
        const auto meant = std::ranges::find_if(
            listed, [&](const QString &each) { return isSlipFor(lettersOf(each), lettersOf(tag)); });
        const QString &file = article.head.file;
        problems.push_back({Kind::UnlistedTag, file, tag, meant == listed.end() ? Schema::file : file,
                            meant == listed.end() ? QString() : *meant});
    }

    Database &m_db;
    const Survey &m_survey;
    QSet<qint64> m_linkedTo;
    std::vector<std::pair<QString, const PageHead *>> m_names;
    std::map<QString, std::vector<const Survey::Article *>> m_groups;
    QHash<QString, QString> m_likely;
    QHash<qint64, QSet<QString>> m_anchors; // by page
};

QString withLinkFixed(QString text, const LintProblem &problem)
{
    const Outline outline(text, Frontmatter(text).bodyBegin);
    for (const Outline::Link &link : outline.links | std::views::reverse) {
        if (subjectOf(link, problem.kind) != problem.subject)
            continue;
        const QString written = text.sliced(link.begin, link.end - link.begin);
        const QString label =
            link.label.isEmpty() ? link.target + (link.target.isEmpty() ? link.heading : QString()) : link.label;
        if (problem.kind == Kind::BrokenHeading && !link.target.isEmpty())
            text.replace(link.targetEnd, link.end - link.targetEnd,
                         written.sliced(link.targetEnd - link.begin)
                             .remove(QRegularExpression(link.form == Outline::Link::Wiki ? R"(^ *#.*?(?=\\?\||\]\]))"
                                                                                         : R"(^#[^\s)>]*)")));
        else if (link.form == Outline::Link::Definition)
            text.remove(link.begin, (text + '\n').indexOf('\n', link.end) + 1 - link.begin);
        else if (problem.replacement.isEmpty())
            text.replace(link.begin, written.size(), label);
        else if (link.form == Outline::Link::Wiki)
            text.replace(link.targetBegin, link.targetEnd - link.targetBegin, problem.replacement);
        else
            text.replace(link.begin, written.size(), "[[" + problem.replacement + '|' + label + "]]");
    }
    return text;
}

QString withTagRespelled(const QString &text, const QString &tag, const QString &listed)
{
    const Frontmatter front(text);
    const QString word = QRegularExpression::escape(tag) + R"((?![\w/-]))";
    const QRegularExpression inText(R"((?<=\s#))" + word, QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpression inField(R"((?m)^tags?:.*(?:\n[ \t]*- .*)*)");
    QString yaml = text.first(front.bodyBegin);
    if (const QRegularExpressionMatch field = inField.match(yaml); field.hasMatch())
        yaml.replace(field.capturedStart(), field.capturedLength(),
                     field.captured().replace(QRegularExpression(R"((?<![\w/-]))" + word), listed));
    return yaml + QString('\n' + text.sliced(front.bodyBegin)).replace(inText, listed).sliced(1);
}

} // namespace

QString LintProblem::description() const
{
    const Names<Kind> descriptions = {subject,
                                      QObject::tr("The link to %1 leads nowhere.").arg(subject),
                                      QObject::tr("The link to %1 names a heading that is not there.").arg(subject),
                                      QObject::tr("The tag %1 is not in SCHEMA.md.").arg(subject),
                                      QObject::tr("No page links to it."),
                                      QObject::tr("It links to no page.")};
    return descriptions[kind];
}

QString LintProblem::remedy() const
{
    const bool isGuessed = !replacement.isEmpty();
    const Names<Kind> remedies = {
        QObject::tr("Mend the frontmatter"),
        isGuessed ? QObject::tr("Link to %1 instead").arg(replacement) : QObject::tr("Make it plain text"),
        QObject::tr("Leave the heading out"),
        isGuessed ? QObject::tr("Change it to %1").arg(replacement) : QObject::tr("Add it to SCHEMA.md"),
        QObject::tr("Link to it from %1").arg(fixFile),
        QObject::tr("Link to %1").arg(replacement)};
    return fixFile.isEmpty() ? QString() : remedies[kind];
}

QString LintProblem::fixed(QString text) const
{
    switch (kind) {
    case Kind::Frontmatter:
        return withFrontmatterMended(std::move(text));
    case Kind::BrokenLink:
    case Kind::BrokenHeading:
        return withLinkFixed(std::move(text), *this);
    case Kind::UnlistedTag:
        if (const Schema schema(text); replacement.isEmpty())
            return schema.allows(subject) ? text : schema.withTag(subject);
        return withTagRespelled(text, subject, replacement);
    default:
        return text.contains("[[" + replacement + "]]") ? text : withLinksAdded(text, {replacement});
    }
}

std::vector<LintProblem> lint(Database &db, const Survey &survey)
{
    Linter linter(db, survey);
    for (const Survey::Article &article : survey.articles)
        linter.check(article);
    std::ranges::stable_sort(linter.problems, {}, &LintProblem::kind);
    return linter.problems;
}

} // namespace mos
