#include "text/markdown_outline.h"

#include "text/unicode.h"

#include <QRegularExpression>
#include <QUrl>

#include <md4c.h>

#include <ranges>

namespace mos {

namespace {

// md4c gives no positions, but most of its texts point into the source.
class Blocks
{
public:
    Blocks(QString text, qsizetype bodyBegin)
        : prose(std::move(text)), m_bytes(QStringView(prose).sliced(bodyBegin).toUtf8()), m_bodyBegin(bodyBegin),
          m_place(bodyBegin)
    {
        MD_PARSER parser{};
        parser.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML;
        parser.enter_block = [](MD_BLOCKTYPE type, void *detail, void *self) {
            static_cast<Blocks *>(self)->m_level =
                type == MD_BLOCK_H ? static_cast<int>(static_cast<MD_BLOCK_H_DETAIL *>(detail)->level) : 0;
            static_cast<Blocks *>(self)->m_headingBegun = false;
            return 0;
        };
        parser.leave_block = [](MD_BLOCKTYPE, void *, void *self) { return static_cast<Blocks *>(self)->m_level = 0; };
        parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void *, void *) { return 0; };
        parser.text = [](MD_TEXTTYPE type, const MD_CHAR *piece, MD_SIZE size, void *self) {
            static_cast<Blocks *>(self)->read(type, {piece, static_cast<qsizetype>(size)});
            return 0;
        };
        md_parse(m_bytes.constData(), static_cast<MD_SIZE>(m_bytes.size()), &parser, this);
    }

    QString prose; // with its code blanked out
    std::vector<Outline::Heading> headings;

private:
    qsizetype placeOf(const char *byte)
    {
        const qsizetype offset = byte - m_bytes.constData();
        if (offset < m_offset)
            std::tie(m_offset, m_place) = std::pair(0, m_bodyBegin);
        for (; m_offset < offset; ++m_offset) {
            const auto lead = static_cast<unsigned char>(m_bytes.at(m_offset));
            m_place += lead >= 0xf0 ? 2 : static_cast<int>((lead & 0xc0) != 0x80);
        }
        return std::min(m_place, prose.size());
    }

    void read(MD_TEXTTYPE type, QByteArrayView piece)
    {
        const std::less<> before;
        if (before(piece.begin(), m_bytes.constData()) || before(m_bytes.constData() + m_bytes.size(), piece.end()))
            return;
        const qsizetype begin = placeOf(piece.begin());
        const qsizetype end = placeOf(piece.end());
        if (type == MD_TEXT_CODE)
            std::fill(prose.begin() + begin, prose.begin() + end, QChar('`'));
        if (m_level == 0)
            return;
        const auto isLineEnd = [&](qsizetype at) { return prose.at(at) == '\n' || prose.at(at) == '\r'; };
        if (!std::exchange(m_headingBegun, true)) {
            Outline::Heading &added = headings.emplace_back(Outline::Heading{m_level, {}, begin});
            while (added.begin > m_bodyBegin && !isLineEnd(added.begin - 1))
                --added.begin;
        }
        Outline::Heading &heading = headings.back();
        heading.text += QString::fromUtf8(piece);
        for (heading.end = std::max(heading.end, end); heading.end < prose.size() && !isLineEnd(heading.end);)
            ++heading.end;
    }

    QByteArray m_bytes;
    qsizetype m_bodyBegin;
    qsizetype m_place;
    qsizetype m_offset = 0;
    int m_level = 0;
    bool m_headingBegun = false;
};

void addLinks(const QString &prose, const QString &text, qsizetype from, Outline::Link::Form form,
              std::vector<Outline::Link> &links)
{
    static const std::array patterns = {
        QRegularExpression(
            R"(!?(?<!\\)\[\[ *(?<target>[^][|#`\r\n]{0,400}?) *(?:#(?<heading>[^][|\r\n]{0,400}?))?(?:\\?\|(?<label>[^][\r\n]{0,400}))?\]\])"),
        QRegularExpression(
            R"(!?(?<!\\)\[(?<label>[^][\r\n]{0,400})\]\((?|<(?<target>[^>#:\r\n]{0,400})(?:#(?<heading>[^>\r\n]{0,400}))?>|(?<target>(?:[^()\s#:`]|\([^()\s]*\)){0,400})(?:#(?<heading>[^)\s]{0,400}))?)(?: +"[^"\r\n]{0,400}")?\))"),
        QRegularExpression(
            R"((*ANYCRLF)(?m)^\[(?<label>[^]^][^]\r\n]{0,400})\]: +<?(?<target>[^\s#:>]{1,400}\.md)(?:#(?<heading>[^\s>]{0,400}))?)")};
    for (const QRegularExpressionMatch &match : patterns.at(form).globalMatch(prose, from)) {
        const auto part = [&](const char *name) {
            const QString written = match.capturedLength(name) == 0
                                        ? QString()
                                        : text.sliced(match.capturedStart(name), match.capturedLength(name)).trimmed();
            return form == Outline::Link::Wiki ? written : QUrl::fromPercentEncoding(written.toUtf8());
        };
        if (!part("target").startsWith(u"//") && !(part("target") + part("heading")).isEmpty())
            links.push_back({form, part("target"), part("heading"), part("label"), match.capturedStart(),
                             match.capturedEnd(), match.capturedStart("target"), match.capturedEnd("target")});
    }
}

QString lettersOf(const QString &heading)
{
    return fold(heading).removeIf([](QChar c) { return !c.isLetterOrNumber(); });
}

} // namespace

Outline::Outline(const QString &text, qsizetype bodyBegin) : size(text.size())
{
    static const QRegularExpression tag(R"((?<!\S)#([\p{L}\p{N}\p{M}_/-]{1,100}))",
                                        QRegularExpression::UseUnicodePropertiesOption);
    Blocks blocks(text, bodyBegin);
    headings = std::move(blocks.headings);
    for (const Link::Form form : {Link::Wiki, Link::Inline, Link::Definition})
        addLinks(blocks.prose, text, form == Link::Wiki ? 0 : bodyBegin, form, links);
    std::ranges::sort(links, {}, &Link::begin);
    for (const QRegularExpressionMatch &match : tag.globalMatch(blocks.prose, bodyBegin)) {
        if (!std::ranges::all_of(match.capturedView(1), [](QChar c) { return c.isDigit(); }))
            tags << match.captured(1);
    }
    tags.removeDuplicates();
}

QString withCodeBlanked(const QString &text, qsizetype bodyBegin)
{
    return Blocks(text, bodyBegin).prose;
}

QString withoutMarkup(const QString &markdown)
{
    static const QRegularExpression marks(R"(==|\[![\w-]+\][+-]?|<!--.*?-->|(?<=\s)\^[\w-]+(?=\n|$))");
    QString linkless = markdown;
    const Outline outline(markdown);
    for (const Outline::Link &link : outline.links | std::views::reverse) {
        if (link.form == Outline::Link::Wiki)
            linkless.replace(link.begin, link.end - link.begin, link.label.isEmpty() ? link.target : link.label);
    }
    const QByteArray bytes = linkless.remove(marks).toUtf8();
    QByteArray words;
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS;
    parser.enter_block = parser.leave_block = [](MD_BLOCKTYPE, void *, void *out) {
        static_cast<QByteArray *>(out)->append(' ');
        return 0;
    };
    parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void *, void *) { return 0; };
    parser.text = [](MD_TEXTTYPE, const MD_CHAR *piece, MD_SIZE size, void *out) {
        static_cast<QByteArray *>(out)->append(piece, static_cast<qsizetype>(size));
        return 0;
    };
    md_parse(bytes.constData(), static_cast<MD_SIZE>(bytes.size()), &parser, &words);
    return QString::fromUtf8(words).simplified();
}

const Outline::Heading *Outline::findHeading(const QString &name) const
{
    // "Guide#Set-up" names a heading below another.
    for (const QString &wanted : {name, name.section('#', -1)}) {
        const auto found = std::ranges::find(headings, lettersOf(wanted),
                                             [](const Heading &heading) { return lettersOf(heading.text); });
        if (found != headings.end())
            return &*found;
    }
    return nullptr;
}

qsizetype Outline::endOfSection(const Heading &heading) const
{
    const auto next = std::ranges::find_if(
        headings, [&](const Heading &other) { return other.begin > heading.begin && other.level <= heading.level; });
    return next == headings.end() ? size : next->begin;
}

} // namespace mos
