#pragma once

#include "ui/common/theme.h"
#include "ui/reader/marked_text.h"
#include "ui/reader/rendered_page.h"

#include <md4c.h>

namespace mos {

// Adds Markdown to the last part of a page.
class HtmlWriter
{
public:
    // How far a list's level is indented, which is also the distance between tab stops.
    static constexpr int indentWidth = 26;

    struct Page
    {
        const PageSource &source;
        RenderedPage result;
        QHash<QString, int> headings{}; // how often each anchor has come
        qsizetype embeddedLength = 0;
    };

    // `chain` is the page's file, and then the embeds that lead to this text.
    HtmlWriter(Page &page, QStringList chain) : m_page(page), m_chain(std::move(chain)) {}

    void write(const QString &markdown, const std::vector<MarkedText::Mark> &marks);
    // Of a property, in which only links count.
    void writeValue(const QString &value);

    static QString tagHtml(const QString &tag);
    static QString styleSheet(const QPalette &palette, const QFont &font);

private:
    struct Quote
    {
        qsizetype begin = 0;
        std::vector<int> outerLists;
        std::optional<theme::Tone> tone{};
    };

    [[nodiscard]] RenderedPage::Part &part() const { return m_page.result.parts.back(); }
    [[nodiscard]] QString file() const { return m_chain.back().section('\n', 0, 0); }
    [[nodiscard]] QString margin() const;

    void enterBlock(MD_BLOCKTYPE type, const void *detail);
    void leaveBlock(MD_BLOCKTYPE type);
    void switchSpan(MD_SPANTYPE type, const void *detail, bool opens);
    void addText(MD_TEXTTYPE type, const QString &text);

    void put(const QString &html);
    void putText(const QString &text);
    void closeParagraph();
    void putAnchor(const QString &name);
    void finishHeading();
    void finishQuote();
    void finishCode();
    void putMark(const MarkedText::Mark &mark);
    void putCallout(const MarkedText::Mark &mark);
    [[nodiscard]] QString linkStart(const QString &target, const QString &heading) const;
    [[nodiscard]] QString linkStart(const QString &destination) const;
    void putLink(const MarkedText::Mark &link);
    void putEmbed(const MarkedText::Mark &embed);
    void putPicture(const QString &target, const QString &label);

    Page &m_page;
    QStringList m_chain;
    const std::vector<MarkedText::Mark> *m_marks = nullptr;
    std::vector<int> m_lists; // each one's next number, or -1 for bullets
    std::vector<Quote> m_quotes;
    QString m_marker; // of a list's item, until its first line is written
    bool m_isInParagraph = false;
    bool m_isInLine = false; // a heading or a cell, which holds no blocks
    QString m_paragraphEnd;
    std::optional<RenderedPage::Heading> m_heading;
    std::optional<CodeBlock> m_code;
    QString m_collected; // of a code block or an image's description
    int m_imageDepth = 0;
};

} // namespace mos
