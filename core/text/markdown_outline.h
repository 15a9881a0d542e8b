#pragma once

#include <QStringList>

#include <vector>

namespace mos {

// The headings, links and tags of a Markdown text with any line ends. Nothing in code counts.
struct Outline
{
    struct Heading
    {
        int level = 0;
        QString text;
        qsizetype begin = 0; // of its line
        qsizetype end = 0;
    };

    // To a place in the vault, not on the web.
    struct Link
    {
        enum Form { Wiki, Inline, Definition };

        Form form = Wiki;
        QString target;  // empty for one within the page
        QString heading; // or ^block
        QString label;
        qsizetype begin = 0;
        qsizetype end = 0;
        qsizetype targetBegin = 0; // as it is written
        qsizetype targetEnd = 0;
    };

    // Before `bodyBegin` is the frontmatter, in which only [[links]] count.
    explicit Outline(const QString &text, qsizetype bodyBegin = 0);

    // In any case and spelling: "Set-up" is also `set-up` and "set up". Null if there is none.
    [[nodiscard]] const Heading *findHeading(const QString &name) const;
    // Where its section ends, with those below it.
    [[nodiscard]] qsizetype endOfSection(const Heading &heading) const;

    std::vector<Heading> headings;
    std::vector<Link> links; // in order
    QStringList tags;
    qsizetype size = 0;
};

// With a backtick for each character of code, so that all else stays in place.
QString withCodeBlanked(const QString &text, qsizetype bodyBegin = 0);
// Its words on one line, as a reader sees them.
QString withoutMarkup(const QString &markdown);

} // namespace mos
