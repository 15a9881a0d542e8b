#pragma once

#include "search/passage.h"
#include "search/source.h"
#include "text/markdown_outline.h"

#include <QDate>

namespace mos {

inline const Source wikiSource = declareSource(2, "wiki", {.prose = Prose::Page, .isReference = true, .isFile = true});

inline const QString archiveFolder = QStringLiteral("_archive/");
inline const QString rawFolder = QStringLiteral("raw/");
inline const QString indexFile = QStringLiteral("index.md");

// What is known of a page without its text.
struct PageHead
{
    [[nodiscard]] QString stem() const { return file.section('/', -1).chopped(3); }
    // The archive and the vault's own bookkeeping.
    [[nodiscard]] bool isAside() const;
    // Neither that, nor a source, nor the index.
    [[nodiscard]] bool isArticle() const;

    qint64 id = 0;
    QString file{}; // within the vault
    qint64 stamp = 0;
    qint64 hash = 0;

    double time = 0;
    QString title{};
    QStringList aliases{};
    QStringList tags{};
};

// A page's text, and all that follows from it.
struct ParsedPage
{
    // `masked` has LF line ends. Of `known`, the title, aliases and tags are filled in.
    ParsedPage(PageHead known, QString masked);

    // What is aside, and a page that only repeats what the memory has elsewhere, are searched but never injected.
    [[nodiscard]] Visibility visibility() const;
    // Its properties, then its text split at the headings, each piece under the page's title and its heading.
    [[nodiscard]] AnalyzedText passages() const;

    PageHead head;
    QString text;
    QString problem;
    QString properties; // the frontmatter that says something, a `key: value` a line
    QDate day;          // that the page gives itself, in its frontmatter or else its name
    qsizetype bodyBegin = 0;
    Outline outline{{}};

private:
    [[nodiscard]] bool onlyRepeats() const;
};

// The text without the paragraphs, list items and fields that hold something.
QString withoutPartsHolding(const QString &text, const std::function<bool(const QString &)> &holds);

// A name that any file system and any link can have, without .md.
QString stemForTitle(const QString &title);

} // namespace mos
