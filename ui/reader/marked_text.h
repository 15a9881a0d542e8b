#pragma once

#include <QRegularExpression>
#include <QString>

#include <vector>

namespace mos {

// A page's body as CommonMark. What Obsidian adds to that stands in it as numbered marks, and footnotes at its end.
struct MarkedText
{
    struct Mark
    {
        enum Kind {
            Text,
            Link,
            Embed,
            Tag,
            HighlightOn,
            HighlightOff,
            NoteLink,
            Note,
            BlockId,
            Callout,
            TitleEnd,
            Task,
            LineBreak
        };

        Kind kind = Text;
        QString text{};
        QString heading{};
        QString label{};
        qsizetype place = 0; // in the page
    };

    MarkedText(const QString &page, qsizetype bodyBegin);

    // Captures a mark's number.
    static const QRegularExpression &pattern();

    QString markdown;
    QString definitions; // of links, which any part of it may need
    std::vector<Mark> marks;

private:
    QString add(Mark mark);
};

} // namespace mos
