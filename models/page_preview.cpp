#include "models/page_preview.h"

#include "layers/wiki/records/marked_section.h"
#include "layers/wiki/records/page_names.h"
#include "text/markdown_fences.h"

#include <QUrl>

namespace mos {

PagePreview PagePreview::of(const QString &source, qsizetype place)
{
    constexpr qsizetype maxWholeLength = 16'000;
    constexpr qsizetype partSize = 5000;
    const QString text = withMarksBlanked(source, false);
    const ParsedPage page({.file = "page.md"}, text);
    QString markdown;
    qsizetype from = page.bodyBegin;
    qsizetype shownPlace = 0;
    const auto copyUntil = [&](qsizetype end) {
        shownPlace = place >= from ? markdown.size() + std::min(place, end) - from : shownPlace;
        markdown += text.sliced(from, end - from);
    };
    for (const Outline::Link &link : page.outline.links) {
        if (link.begin < from || link.form == Outline::Link::Definition ||
            (link.form == Outline::Link::Inline && PageNames::isAttachment(link.target)))
            continue;
        copyUntil(link.begin);
        const QString named =
            link.target + (link.target.isEmpty() || link.heading.isEmpty() ? "" : " › ") + link.heading;
        markdown += '[' + (link.label.isEmpty() ? named : link.label) +
                    "](wiki:" + QUrl::toPercentEncoding(link.target) + '#' + QUrl::toPercentEncoding(link.heading) +
                    ')';
        from = link.end;
    }
    copyUntil(text.size());
    if (markdown.size() <= maxWholeLength)
        return {markdown, page.problem};
    const QStringList parts = splitMarkdown(markdown, partSize);
    qsizetype index = 0;
    for (; index + 1 < parts.size() && shownPlace >= parts[index].size(); ++index)
        shownPlace -= parts[index].size();
    return {parts[index], page.problem, true};
}

} // namespace mos
