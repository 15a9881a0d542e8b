#include "ui/reader/marked_text.h"

#include "text/markdown_fences.h"
#include "text/markdown_outline.h"

#include <QMap>

namespace mos {
namespace {

using Mark = MarkedText::Mark;

constexpr qsizetype embedWeight = 1000;

// What takes the place of some characters. With a `note`, what follows goes into that footnote, or if it is empty back
// into what that footnote stands in.
struct Piece
{
    qsizetype begin = 0;
    qsizetype end = 0;
    std::optional<Mark> mark{};
    std::optional<QString> note{};
};

class Scanner
{
public:
    Scanner(const QString &page, qsizetype bodyBegin)
        : m_page(page), m_prose(withCodeBlanked(page, bodyBegin)), m_begin(bodyBegin)
    {
        forEach(R"((?s)%%.*?%%|^%%.*\z|<!--.*?-->)", [this](const auto &match) {
            add(match, {});
            m_hidden.emplace_back(match.capturedStart(), match.capturedLength());
        });
        for (const auto &[start, length] : m_hidden)
            m_prose.replace(start, length, QString(length, '`'));
        for (const Outline::Link &link : Outline(page, bodyBegin).links) {
            if (link.form == Outline::Link::Wiki && link.begin >= bodyBegin)
                pieces.push_back(
                    {link.begin, link.end,
                     Mark{page[link.begin] == '!' ? Mark::Embed : Mark::Link, link.target, link.heading, link.label}});
        }
        findBlockMarks();
        findInlineMarks();
        findFootnotes();
        std::ranges::stable_sort(pieces, {},
                                 [](const Piece &piece) { return std::pair(piece.begin, piece.end > piece.begin); });
    }

    std::vector<Piece> pieces;
    QString definitions;

private:
    void forEach(const QString &pattern, const std::function<void(const QRegularExpressionMatch &)> &visit) const
    {
        const QRegularExpression expression(pattern, QRegularExpression::MultilineOption |
                                                         QRegularExpression::UseUnicodePropertiesOption);
        for (const QRegularExpressionMatch &match : expression.globalMatch(m_prose, m_begin))
            visit(match);
    }

    void add(const QRegularExpressionMatch &match, std::optional<Mark> mark, std::optional<QString> note = {})
    {
        pieces.push_back({match.capturedStart(), match.capturedEnd(), std::move(mark), std::move(note)});
    }

    void findBlockMarks()
    {
        forEach(R"(^[ \t>]*> ?\K\[!([\w-]+)(?:\|[^]\n]*)?\][+-]? *(?=(.*)))", [this](const auto &match) {
            add(match, Mark{Mark::Callout, match.captured(1).toLower(), {}, match.captured(2)});
            pieces.push_back({match.capturedEnd(2), match.capturedEnd(2), Mark{Mark::TitleEnd}});
        });
        forEach(R"(^[ \t>]*(?:[-*+]|\d{1,9}[.)]) +\K\[([^]`])\](?: |$))", [this](const auto &match) {
            add(match, Mark{Mark::Task, match.captured(1), {}, {}, match.capturedStart(1)});
        });
        forEach(R"((?:^| )\^([A-Za-z\d-]+) *$)",
                [this](const auto &match) { add(match, Mark{Mark::BlockId, match.captured(1)}); });
        forEach(R"(^ {0,3}\[[^]^\n][^]\n]*\]: +\S+(?: +["'(].*["'\x29])? *$)", [this](const auto &match) {
            definitions += m_page.sliced(match.capturedStart(), match.capturedLength()) + '\n';
        });
    }

    void findInlineMarks()
    {
        forEach(R"(⸦)", [this](const auto &match) { add(match, Mark{Mark::Text, match.captured()}); });
        forEach(R"((?i)<br ?/?>)", [this](const auto &match) { add(match, Mark{Mark::LineBreak}); });
        forEach(R"((?<!\S)#(?!\d+(?![\w/-]))([\w/-]{1,100}))",
                [this](const auto &match) { add(match, Mark{Mark::Tag, match.captured(1)}); });
        forEach(
            R"(\]\([^)\s]*\)(*SKIP)(*F)|\bhttps?://\S+(*SKIP)(*F)|(?<![=\\])==(?![=\s]).{1,2000}?(?<![=\s\\])==(?!=))",
            [this](const auto &match) {
                pieces.push_back({match.capturedStart(), match.capturedStart() + 2, Mark{Mark::HighlightOn}});
                pieces.push_back({match.capturedEnd() - 2, match.capturedEnd(), Mark{Mark::HighlightOff}});
            });
    }

    void findFootnotes()
    {
        QSet<QString> defined;
        forEach(R"(^\[\^([^]\s]+)\]: *(?=(.*(?:\n+(?: {2,}|\t).*)*+)))", [&](const auto &match) {
            defined << match.captured(1);
            add(match, {}, match.captured(1));
            pieces.push_back({match.capturedEnd(2), match.capturedEnd(2), {}, QString()});
        });
        forEach(R"((?<!\\)\[\^([^]\s]+)\])", [&](const auto &match) {
            if (defined.contains(match.captured(1)))
                add(match, Mark{Mark::NoteLink, match.captured(1)});
        });
        forEach(R"((?<!\\)\^\[(?=((?:[^][\n]++|\[\[?[^][\n]*+\]\]?)++)\]))", [this](const auto &match) {
            const QString id = ' ' + QString::number(match.capturedStart());
            add(match, Mark{Mark::NoteLink, id}, id);
            pieces.push_back({match.capturedEnd(1), match.capturedEnd(1) + 1, {}, QString()});
        });
    }

    const QString &m_page;
    QString m_prose;
    qsizetype m_begin;
    std::vector<std::pair<qsizetype, qsizetype>> m_hidden;
};

// So that a page is cut into parts by how much each shows, but no line, table or quote for that reason.
QString paddingOf(const Piece &piece, const QString &page)
{
    constexpr qsizetype lookBack = 200;
    static const QRegularExpression keepsTogether(R"([|>]|!\[\[)");
    if (piece.mark->kind != Mark::Embed)
        return {};
    const qsizetype from = std::max<qsizetype>(piece.begin - lookBack, 0);
    const QString before = page.sliced(from, piece.begin - from).section('\n', -1);
    return {before.contains(keepsTogether) ? 0 : embedWeight, u'⸨'};
}

// md4c wants three characters in each cell of a table's rule, and Obsidian one.
QString withRulesWidened(const QString &markdown)
{
    static const QRegularExpression hyphens("-+");
    QStringList lines = markdown.split('\n');
    FenceTracker fence;
    int rows = 0;
    for (QString &line : lines) {
        fence.read(line);
        rows = !fence.isOpen() && line.contains('|') ? rows + 1 : 0;
        if (rows == 2 && isTableRule(line))
            line.replace(hyphens, "---");
    }
    return lines.join('\n');
}

} // namespace

const QRegularExpression &MarkedText::pattern()
{
    static const QRegularExpression mark(R"(⸦(\d+)⸧|⸨+)");
    return mark;
}

// The brackets are punctuation, as those that they stand for are, so that emphasis around them reads the same.
QString MarkedText::add(Mark mark)
{
    marks.push_back(std::move(mark));
    return u'⸦' + QString::number(marks.size() - 1) + u'⸧';
}

MarkedText::MarkedText(const QString &page, qsizetype bodyBegin)
{
    Scanner scanner(page, bodyBegin);
    definitions = scanner.definitions;
    QMap<QString, QString> texts; // by footnote
    QStringList cited;
    QHash<QString, qsizetype> numbers;
    QStringList notes(QString{}); // those that are open
    qsizetype copied = bodyBegin;
    for (Piece &piece : scanner.pieces) {
        if (piece.begin < copied)
            continue;
        QString &text = texts[notes.back()];
        text += page.sliced(copied, piece.begin - copied);
        copied = piece.end;
        if (auto &mark = piece.mark; mark && mark->kind == Mark::NoteLink) {
            if (!numbers.contains(mark->text))
                numbers.insert(mark->text, (cited << mark->text).size());
            mark->text = QString::number(numbers[mark->text]);
        }
        if (piece.mark)
            text += add(*piece.mark) + paddingOf(piece, page);
        if (piece.note && !piece.note->isEmpty())
            notes << *piece.note;
        else if (piece.note && notes.size() > 1)
            notes.removeLast();
    }
    texts[notes.back()] += page.sliced(copied);
    markdown = withRulesWidened(texts.value({}));
    if (!cited.isEmpty())
        markdown = withFenceClosed(markdown) + "\n\n---";
    static const QRegularExpression indent(R"(\n(?: {2,4}|\t))");
    for (const QString &id : std::as_const(cited))
        markdown += "\n\n" + add({Mark::Note, QString::number(numbers[id])}) + texts.value(id).replace(indent, "\n");
}

} // namespace mos
