#pragma once

#include "base/result.h"
#include "layers/wiki/records/page_names.h"
#include "ui/common/code_colours.h"
#include "ui/reader/picture.h"

namespace mos {

// Where a page's links, embeds and images lead.
struct PageSource
{
    static PageSource ofVault(const QString &root, std::shared_ptr<const PageNames> names);

    std::shared_ptr<const PageNames> names;
    std::function<Result<QString>(const QString &file)> read;
    std::function<QString(const QString &fromFile, const QString &target)> findAttachment;
    bool joinsLines = false; // as CommonMark does, and Obsidian only with its strict line breaks
};

// A page as Obsidian shows it, in Qt's rich text. All of the page's own text is escaped. Make it off the GUI thread.
//
// Its links are wiki:TARGET#HEADING, anchor:NAME, task:PLACE, memory-os: and those to the web.
struct RenderedPage
{
    // Laid out by itself, so that a long page costs only what is in sight.
    struct Part
    {
        QString html{};
        std::vector<Picture> pictures{}; // the images picture:0 and on
        std::vector<CodeBlock> code{};   // each is the text block with its number as the user state
        QStringList anchors{};
    };

    struct Heading
    {
        int level = 0;
        QString text{};
        QString anchor{};
    };

    static RenderedPage of(const PageSource &source, const QString &file, const QString &text);
    // Of a heading as a link names it, or of a ^block.
    static QString anchorOf(const QString &heading);

    std::vector<Part> parts{};
    std::vector<Heading> outline{};
    QString problem{};
};

} // namespace mos
