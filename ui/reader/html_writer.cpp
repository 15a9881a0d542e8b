#include "ui/reader/html_writer.h"

#include "text/frontmatter.h"
#include "text/markdown_fences.h"

#include <QUrl>

namespace mos {
namespace {

using theme::Tone;

constexpr size_t maxQuoteDepth = 3; // Qt lays a table in a table out several times over
constexpr qsizetype maxEmbedDepth = 3;
constexpr qsizetype maxEmbedLength = 6000;
constexpr qsizetype maxEmbeddedLength = 200'000;
constexpr size_t maxListIndents = 12;

QString textOf(const MD_ATTRIBUTE &attribute)
{
    return QString::fromUtf8(attribute.text, attribute.size).replace("&amp;", "&");
}

QString encoded(const QString &text)
{
    return QString::fromLatin1(QUrl::toPercentEncoding(text));
}

Tone toneOfCallout(const QString &type)
{
    static const QHash<QString, Tone> tones = {
        {"tip", Tone::Good},    {"hint", Tone::Good},       {"important", Tone::Good},   {"success", Tone::Good},
        {"check", Tone::Good},  {"done", Tone::Good},       {"question", Tone::Warning}, {"help", Tone::Warning},
        {"faq", Tone::Warning}, {"warning", Tone::Warning}, {"caution", Tone::Warning},  {"attention", Tone::Warning},
        {"failure", Tone::Bad}, {"fail", Tone::Bad},        {"missing", Tone::Bad},      {"danger", Tone::Bad},
        {"error", Tone::Bad},   {"bug", Tone::Bad},         {"quote", Tone::Neutral},    {"cite", Tone::Neutral}};
    return tones.value(type, Tone::Accent);
}

// The whole body, a heading's section or a ^block.
std::optional<QString> embeddedPart(const QString &text, const QString &heading)
{
    const qsizetype bodyBegin = Frontmatter(text).bodyBegin;
    if (heading.isEmpty())
        return text.sliced(bodyBegin);
    if (!heading.startsWith('^')) {
        const Outline outline(text, bodyBegin);
        const Outline::Heading *found = outline.findHeading(heading);
        return found ? std::optional(text.sliced(found->begin, outline.endOfSection(*found) - found->begin))
                     : std::nullopt;
    }
    const qsizetype end =
        text.indexOf(QRegularExpression("(?mi)\\s" + QRegularExpression::escape(heading) + " *$"), bodyBegin);
    if (end < 0)
        return std::nullopt;
    static const QRegularExpression item(R"(\A\s*(?:[-*+]|\d+[.)]) )");
    const QString before = text.sliced(bodyBegin, end - bodyBegin).trimmed();
    const QString line = before.section('\n', -1);
    return text[end] == ' ' && line.contains(item) ? line.trimmed() : before.section("\n\n", -1);
}

} // namespace

QString HtmlWriter::styleSheet(const QPalette &palette, const QFont &font)
{
    const auto ink = [&](Tone tone) { return theme::ink(palette, tone).name(); };
    const QString tint = theme::mix(palette.base().color(), palette.text().color(), 0.06F).name();
    QString sheet =
        QString("p { margin: 5px 0; line-height: 118%; } p.item { margin: 2px 0; } table { margin: 6px 0; }"
                "h1, h2, h3, h4, h5, h6 { margin: 14px 0 4px 0; font-weight: 600; }"
                "h1 { font-size: x-large; } h2 { font-size: large; } h3, h4, h5, h6 { font-size: medium; }"
                "a { color: %1; } a.dead, .dead { color: %2; text-decoration: none; font-style: italic; }"
                "a.plain { color: %9; } a.box { text-decoration: none; } .done, .muted, td.key { color: %3; }"
                ".done { text-decoration: line-through; } .mark { background-color: %4; }"
                ".tag { color: %1; background-color: %5; } code { background-color: %6; }"
                "code, p.code { font-family: '%7'; } p.code { white-space: pre-wrap; margin: 0; line-height: 100%; }"
                "td.code, th.cell, table.properties { background-color: %6; } td.code { padding: 7px; }"
                "td.key, td.value { padding: 3px 8px; } td.cell, th.cell { border: 1px solid %8; padding: 4px 7px; }"
                "td.bar { background-color: %8; } td.quote { padding: 2px 10px; }")
            .arg(ink(Tone::Accent), ink(Tone::Bad), theme::muted(palette).name(), theme::searchMark(palette).name(),
                 theme::wash(palette, Tone::Accent).name(), tint, theme::monospace(font).family(),
                 theme::hairline(palette).name(), palette.text().color().name());
    for (const Tone tone : {Tone::Neutral, Tone::Good, Tone::Warning, Tone::Bad, Tone::Accent}) {
        sheet += QString("td.bar%1 { background-color: %2; } td.quote%1 { padding: 2px 10px; background-color: %3; }"
                         ".title%1 { color: %2; font-weight: 600; }")
                     .arg(QString::number(static_cast<int>(tone)), ink(tone), theme::wash(palette, tone).name());
    }
    return sheet;
}

QString HtmlWriter::tagHtml(const QString &tag)
{
    return "<span class=\"tag\">#" + tag.toHtmlEscaped() + "</span>";
}

void HtmlWriter::write(const QString &markdown, const std::vector<MarkedText::Mark> &marks)
{
    m_marks = &marks;
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_PERMISSIVEURLAUTOLINKS | MD_FLAG_NOHTML;
    parser.enter_block = [](MD_BLOCKTYPE type, void *detail, void *self) {
        static_cast<HtmlWriter *>(self)->enterBlock(type, detail);
        return 0;
    };
    parser.leave_block = [](MD_BLOCKTYPE type, void *, void *self) {
        static_cast<HtmlWriter *>(self)->leaveBlock(type);
        return 0;
    };
    parser.enter_span = [](MD_SPANTYPE type, void *detail, void *self) {
        static_cast<HtmlWriter *>(self)->switchSpan(type, detail, true);
        return 0;
    };
    parser.leave_span = [](MD_SPANTYPE type, void *detail, void *self) {
        static_cast<HtmlWriter *>(self)->switchSpan(type, detail, false);
        return 0;
    };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *self) {
        static_cast<HtmlWriter *>(self)->addText(type, QString::fromUtf8(text, size));
        return 0;
    };
    const QByteArray bytes = markdown.toUtf8();
    md_parse(bytes.constData(), static_cast<MD_SIZE>(bytes.size()), &parser, this);
}

void HtmlWriter::writeValue(const QString &value)
{
    m_isInLine = true;
    qsizetype copied = 0;
    for (const Outline::Link &link : Outline(value, value.size()).links) {
        putText(value.sliced(copied, link.begin - copied));
        putLink({MarkedText::Mark::Link, link.target, link.heading, link.label});
        copied = link.end;
    }
    const QString start =
        copied == 0 && value.startsWith(u"http") && !value.contains(' ') ? linkStart(value) : "<a class=\"plain\">";
    put(start + value.sliced(copied).toHtmlEscaped() + "</a>");
}

QString HtmlWriter::margin() const
{
    return QString("margin-left: %1px;").arg(indentWidth * std::min(m_lists.size(), maxListIndents));
}

// Lists are indented paragraphs, since Qt's own start at 1 and have no boxes.
void HtmlWriter::put(const QString &html)
{
    if (!m_isInLine && !std::exchange(m_isInParagraph, true)) {
        part().html +=
            m_marker.isEmpty()
                ? QString("<p style=\"%1\">").arg(margin())
                : QString(
                      "<p class=\"item\" style=\"%1 text-indent: -%2px\">%3<span style=\"white-space: pre\">\t</span>")
                      .arg(margin(), QString::number(indentWidth), std::exchange(m_marker, {}));
    }
    part().html += html;
}

void HtmlWriter::putText(const QString &text)
{
    if (m_heading)
        m_heading->text += text;
    if (m_isInParagraph || m_isInLine || !text.trimmed().isEmpty())
        put(text.toHtmlEscaped());
}

void HtmlWriter::closeParagraph()
{
    if (!m_marker.isEmpty())
        put({});
    if (std::exchange(m_isInParagraph, false))
        part().html += std::exchange(m_paragraphEnd, {}) + "</p>";
}

// An empty one would be dropped.
void HtmlWriter::putAnchor(const QString &name)
{
    if (m_chain.size() > 1)
        return;
    part().anchors << name;
    put("<a name=\"" + name.toHtmlEscaped() + "\">&#x2060;</a>");
}

void HtmlWriter::enterBlock(MD_BLOCKTYPE type, const void *detail)
{
    if (type != MD_BLOCK_P || m_marker.isEmpty())
        closeParagraph();
    QString &html = part().html;
    switch (type) {
    case MD_BLOCK_UL:
        return m_lists.push_back(-1);
    case MD_BLOCK_OL:
        return m_lists.push_back(static_cast<int>(static_cast<const MD_BLOCK_OL_DETAIL *>(detail)->start));
    case MD_BLOCK_LI:
        m_marker = m_lists.back() < 0 ? (m_lists.size() % 2 == 1 ? "&nbsp;&nbsp;•" : "&nbsp;&nbsp;◦")
                                      : QString::number(m_lists.back()++) + '.';
        break;
    case MD_BLOCK_QUOTE:
        return m_quotes.push_back({html.size(), std::exchange(m_lists, {})});
    case MD_BLOCK_HR:
        html += "<hr>";
        break;
    case MD_BLOCK_H:
        m_heading = {static_cast<int>(static_cast<const MD_BLOCK_H_DETAIL *>(detail)->level)};
        html += QString("<h%1>").arg(m_heading->level);
        m_isInLine = true;
        break;
    case MD_BLOCK_CODE:
        m_code = {textOf(static_cast<const MD_BLOCK_CODE_DETAIL *>(detail)->lang), {}};
        break;
    case MD_BLOCK_TABLE:
        html += QString("<table cellspacing=\"0\" style=\"border-collapse: collapse; %1\">").arg(margin());
        break;
    case MD_BLOCK_TR:
        html += "<tr>";
        break;
    case MD_BLOCK_TH:
    case MD_BLOCK_TD:
        html += QString("<%1 class=\"cell\" align=\"%2\">")
                    .arg(type == MD_BLOCK_TH ? "th" : "td",
                         QStringList{"left", "left", "center",
                                     "right"}[static_cast<const MD_BLOCK_TD_DETAIL *>(detail)->align]);
        m_isInLine = true;
        break;
    default:
        break;
    }
}

void HtmlWriter::leaveBlock(MD_BLOCKTYPE type)
{
    static const QHash<int, QString> ends = {
        {MD_BLOCK_TABLE, "</table>"}, {MD_BLOCK_TR, "</tr>"}, {MD_BLOCK_TH, "</th>"}, {MD_BLOCK_TD, "</td>"}};
    closeParagraph();
    part().html += ends.value(type);
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
        m_lists.pop_back();
    else if (type == MD_BLOCK_QUOTE)
        finishQuote();
    else if (type == MD_BLOCK_H)
        finishHeading();
    else if (type == MD_BLOCK_CODE)
        finishCode();
    m_isInLine = false;
}

void HtmlWriter::finishHeading()
{
    RenderedPage::Heading heading = std::exchange(m_heading, std::nullopt).value_or(RenderedPage::Heading());
    heading.anchor = RenderedPage::anchorOf(heading.text);
    if (m_chain.size() == 1) {
        if (const int count = ++m_page.headings[heading.anchor]; count > 1)
            heading.anchor += '-' + QString::number(count);
        putAnchor(heading.anchor);
        m_page.result.outline.push_back(heading);
    }
    part().html += QString("</h%1>").arg(heading.level);
}

void HtmlWriter::finishQuote()
{
    const Quote quote = std::move(m_quotes.back());
    m_quotes.pop_back();
    m_lists = quote.outerLists;
    if (m_quotes.size() + static_cast<size_t>(m_chain.size()) > maxQuoteDepth + 1)
        return;
    part().html.insert(quote.begin,
                       QString("<table width=\"100%\" cellspacing=\"0\" style=\"%1\"><tr><td class=\"bar%2\" "
                               "width=\"3\"></td><td class=\"quote%2\">")
                           .arg(margin(), quote.tone ? QString::number(static_cast<int>(*quote.tone)) : ""));
    part().html += "</td></tr></table>";
}

void HtmlWriter::finishCode()
{
    CodeBlock code = std::exchange(m_code, std::nullopt).value_or(CodeBlock());
    const QString text = std::exchange(m_collected, {});
    code.lines = text.chopped(text.endsWith('\n') ? 1 : 0).split('\n');
    part().html += QString("<table width=\"100%\" cellspacing=\"0\" style=\"%1\"><tr><td class=\"code\"><p "
                           "class=\"code\" style=\"-qt-user-state: %2\">")
                       .arg(margin(), QString::number(part().code.size())) +
                   code.lines.join('\n').toHtmlEscaped().replace('\n', "<br>") + "</p></td></tr></table>";
    part().code.push_back(std::move(code));
}

void HtmlWriter::switchSpan(MD_SPANTYPE type, const void *detail, bool opens)
{
    static const QHash<int, QString> tags = {
        {MD_SPAN_EM, "i"}, {MD_SPAN_STRONG, "b"}, {MD_SPAN_CODE, "code"}, {MD_SPAN_DEL, "s"}, {MD_SPAN_A, "a"}};
    if (type == MD_SPAN_IMG) {
        m_imageDepth += opens ? 1 : -1;
        if (m_imageDepth > 0)
            return;
        const QString source = textOf(static_cast<const MD_SPAN_IMG_DETAIL *>(detail)->src);
        const QString label = std::exchange(m_collected, {}).remove(MarkedText::pattern());
        if (source.contains(':') || source.startsWith(u"//")) // nothing is fetched
            return put(linkStart(source) +
                       QObject::tr("[image: %1]").arg(label.isEmpty() ? source.left(80) : label).toHtmlEscaped() +
                       "</a>");
        const QString decoded = QUrl::fromPercentEncoding(source.toUtf8());
        putEmbed({MarkedText::Mark::Embed, decoded.section('#', 0, 0), decoded.section('#', 1), label});
    } else if (m_imageDepth == 0 && type == MD_SPAN_A && opens) {
        put(linkStart(textOf(static_cast<const MD_SPAN_A_DETAIL *>(detail)->href)));
    } else if (m_imageDepth == 0 && tags.contains(type)) {
        put((opens ? "<" : "</") + tags[type] + '>');
    }
}

void HtmlWriter::addText(MD_TEXTTYPE type, const QString &text)
{
    if (m_code || m_imageDepth > 0) {
        m_collected += text;
    } else if (type == MD_TEXT_BR || type == MD_TEXT_SOFTBR) {
        if (m_isInParagraph || m_isInLine)
            put(type == MD_TEXT_SOFTBR && m_page.source.joinsLines ? " " : "<br>");
    } else if (type == MD_TEXT_ENTITY) {
        put(text); // which is only &, a name or a number, and a semicolon
    } else {
        qsizetype copied = 0;
        for (const QRegularExpressionMatch &match :
             MarkedText::pattern().globalMatch(type == MD_TEXT_CODE ? QString() : text)) {
            putText(text.sliced(copied, match.capturedStart() - copied));
            if (const size_t number = match.captured(1).toULongLong(); match.hasCaptured(1) && number < m_marks->size())
                putMark((*m_marks)[number]);
            copied = match.capturedEnd();
        }
        putText(text.sliced(copied));
    }
}

void HtmlWriter::putMark(const MarkedText::Mark &mark)
{
    using Kind = MarkedText::Mark::Kind;
    switch (mark.kind) {
    case Kind::Text:
        return putText(mark.text);
    case Kind::Link:
        return putLink(mark);
    case Kind::Embed:
        return putEmbed(mark);
    case Kind::Tag:
        return put(tagHtml(mark.text));
    case Kind::HighlightOn:
        return put("<span class=\"mark\">");
    case Kind::HighlightOff:
        return put("</span>");
    case Kind::LineBreak:
        return put("<br>");
    case Kind::NoteLink:
        putAnchor("from" + mark.text);
        return put(QString("<sup><a class=\"box\" href=\"anchor:note%1\">[%1]</a></sup>").arg(mark.text));
    case Kind::Note:
        m_marker = QString("<a class=\"box\" href=\"anchor:from%1\">%1.</a>").arg(mark.text);
        m_lists.push_back(-1);
        putAnchor("note" + mark.text);
        put({});
        return m_lists.pop_back();
    case Kind::BlockId:
        return putAnchor(RenderedPage::anchorOf('^' + mark.text));
    case Kind::Callout:
        return putCallout(mark);
    case Kind::TitleEnd:
        return closeParagraph();
    case Kind::Task:
        break;
    }
    const QString box = mark.text == u" " ? "☐" : "☑";
    m_marker = m_chain.size() > 1
                   ? box
                   : QString("<a class=\"box\" href=\"task:%1\">%2</a>").arg(QString::number(mark.place), box);
    if (mark.text.compare(u"x", Qt::CaseInsensitive) == 0) {
        put("<span class=\"done\">");
        m_paragraphEnd = "</span>";
    }
}

void HtmlWriter::putCallout(const MarkedText::Mark &mark)
{
    const Tone tone = toneOfCallout(mark.text);
    if (!m_quotes.empty() && !m_quotes.back().tone)
        m_quotes.back().tone = tone;
    closeParagraph();
    put(QString("<span class=\"title%1\">").arg(static_cast<int>(tone)));
    m_paragraphEnd = "</span>";
    if (mark.label.trimmed().isEmpty())
        putText(mark.text.front().toUpper() + mark.text.sliced(1));
}

QString HtmlWriter::linkStart(const QString &target, const QString &heading) const
{
    const PageHead *page = m_page.source.names->resolve(file(), target);
    if (target.isEmpty() && m_chain.size() == 1)
        return "<a href=\"anchor:" + encoded(RenderedPage::anchorOf(heading.section('#', -1))) + "\">";
    if (!page && PageNames::isAttachment(target))
        return m_page.source.findAttachment(file(), target).isEmpty() ? "<a class=\"dead\">" : "<a class=\"muted\">";
    return QString("<a %1href=\"wiki:%2#%3\">")
        .arg(page ? "" : "class=\"dead\" ", encoded(page ? '/' + page->file : target), encoded(heading));
}

QString HtmlWriter::linkStart(const QString &destination) const
{
    static const QRegularExpression scheme(R"(\A(?:([a-zA-Z][\w+.-]*):|//))");
    if (const QRegularExpressionMatch match = scheme.match(destination); match.hasMatch()) {
        const bool isFollowed =
            QStringList{"http", "https", "memory-os"}.contains(match.captured(1), Qt::CaseInsensitive);
        return isFollowed ? "<a href=\"" + destination.toHtmlEscaped() + "\">" : QString("<a class=\"plain\">");
    }
    const auto decoded = [](const QString &part) { return QUrl::fromPercentEncoding(part.toUtf8()); };
    return linkStart(decoded(destination.section('#', 0, 0)), decoded(destination.section('#', 1)));
}

void HtmlWriter::putLink(const MarkedText::Mark &link)
{
    put(linkStart(link.text, link.heading));
    putText(!link.label.isEmpty()
                ? link.label
                : link.text + (link.text.isEmpty() || link.heading.isEmpty() ? "" : " › ") + link.heading);
    put("</a>");
}

void HtmlWriter::putEmbed(const MarkedText::Mark &embed)
{
    const PageHead *page = m_page.source.names->resolve(file(), embed.text);
    if (!page && PageNames::isAttachment(embed.text))
        return putPicture(embed.text, embed.label);
    const QString step = page ? page->file + (embed.heading.isEmpty() ? QString() : '\n' + embed.heading) : QString();
    const bool fits = page && !m_isInLine && m_chain.size() <= maxEmbedDepth && !m_chain.contains(step) &&
                      m_page.embeddedLength < maxEmbeddedLength;
    const auto text = fits ? m_page.source.read(page->file) : notFound({});
    const auto shown = text ? embeddedPart(*text, embed.heading) : std::nullopt;
    if (!shown)
        return putLink(embed);
    closeParagraph();
    m_quotes.push_back({part().html.size(), std::exchange(m_lists, {})});
    putLink({MarkedText::Mark::Link, embed.text, embed.heading});
    closeParagraph();
    const MarkedText body(*shown, 0);
    // What is embedded in an embed gets less, so that one part stays small.
    const qsizetype room = maxEmbedLength / m_chain.size() / m_chain.size();
    const QString start = body.markdown.size() <= room ? body.markdown : splitMarkdown(body.markdown, room).front();
    m_page.embeddedLength += start.size();
    HtmlWriter(m_page, m_chain + QStringList(step)).write(body.definitions + '\n' + start, body.marks);
    if (start.size() < body.markdown.size())
        putLink({MarkedText::Mark::Link, embed.text, embed.heading, QObject::tr("Read on…")});
    closeParagraph();
    finishQuote();
}

// The label may end in a width, or a width and a height.
void HtmlWriter::putPicture(const QString &target, const QString &label)
{
    static const QRegularExpression sized(R"((?:\A|\|) *([1-9]\d{0,3})(?:x([1-9]\d{0,3}))? *\z)");
    const QString path = m_page.source.findAttachment(file(), target);
    auto picture = path.isEmpty() ? std::nullopt : Picture::at(path);
    if (!picture) {
        return put(QString("<span class=\"%1\">%2</span>")
                       .arg(path.isEmpty() ? "dead" : "muted", (path.isEmpty() ? QObject::tr("[%1 is not in the vault]")
                                                                               : QObject::tr("[%1 is not shown]"))
                                                                   .arg(target)
                                                                   .toHtmlEscaped()));
    }
    if (const QRegularExpressionMatch match = sized.match(label); match.hasMatch()) {
        const int width = match.captured(1).toInt();
        picture->size = match.hasCaptured(2)
                            ? QSize(width, match.captured(2).toInt())
                            : picture->size.scaled(width, std::numeric_limits<short>::max(), Qt::KeepAspectRatio);
    }
    put(QString("<img src=\"picture:%1\" width=\"1\" height=\"1\">").arg(part().pictures.size()));
    part().pictures.push_back(*picture);
}

} // namespace mos
