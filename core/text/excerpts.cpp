#include "text/excerpts.h"

#include "text/markdown_fences.h"
#include "text/sentence_classifier.h"
#include "text/splitting.h"

#include <algorithm>
#include <span>

namespace mos {
namespace {

constexpr qsizetype maxWholeLength = 480;
constexpr qsizetype maxSentenceLength = 560;
constexpr qsizetype minSentenceLength = 50; // a shorter one goes with the next
constexpr qsizetype minParagraphLength = 250;
constexpr qsizetype maxListOpeningLength = 160;
// Generous, since a statement that is missed here can only be found by its words, and the gate sees these odds again.
constexpr float minLastingLogOdds = -1.5F;

TextRange rangeOf(QStringView text, QStringView part)
{
    return {part.begin() - text.begin(), part.end() - text.begin()};
}

struct Line
{
    enum Kind { Text, Code, TableHeader, TableRow };

    Kind kind;
    TextRange range;
};

// Without the empty ones. A fenced block counts as one line, and so does a table's header with its rule.
std::vector<Line> linesOf(QStringView text)
{
    std::vector<Line> lines;
    FenceTracker fence;
    bool inTable = false;
    for (const QStringView whole : text.tokenize(u'\n')) {
        const QStringView line = whole.trimmed();
        const bool wasInCode = fence.isOpen();
        fence.read(line);
        inTable = inTable && line.contains('|');
        if (line.isEmpty())
            continue;
        const TextRange range = rangeOf(text, line);
        if (wasInCode) {
            lines.back().range.end = range.end;
        } else if (isTableRule(line) && !lines.empty() && lines.back().kind == Line::Text) {
            lines.back() = {Line::TableHeader, {lines.back().range.begin, range.end}};
            inTable = true;
        } else if (fence.isOpen()) {
            lines.push_back({Line::Code, range});
        } else {
            lines.push_back({inTable ? Line::TableRow : Line::Text, range});
        }
    }
    return lines;
}

// "They give me a rash" and "I can't stand it" mean nothing without the sentence before.
bool leansOnPrevious(const TokenizedText &reading, TextRange sentence)
{
    int topical = 0;
    std::optional<bool> opensWithAnaphor;
    bool hasAnaphor = false;
    for (size_t at = 0; at < reading.tokens.size(); ++at) {
        if (!sentence.contains({reading.tokens[at].begin, reading.tokens[at].end}))
            continue;
        const bool anaphor = reading.roles[at] & WordRole::Anaphor;
        opensWithAnaphor = opensWithAnaphor.value_or(anaphor);
        hasAnaphor = hasAnaphor || anaphor;
        topical += reading.isTopical(at) ? 1 : 0;
    }
    return hasAnaphor && topical <= (*opensWithAnaphor ? 4 : 1);
}

bool isListItem(QStringView line)
{
    const auto afterNumber = std::ranges::find_if_not(line, [](QChar c) { return c.isDigit(); });
    return afterNumber == line.begin() ? line.startsWith(u"- ") || line.startsWith(u"* ")
                                       : QStringView(afterNumber, line.end()).startsWith(u". ");
}

class ExcerptCutter
{
public:
    ExcerptCutter(const TokenizedText &passage, Prose prose) : m_passage(passage), m_text(passage.text), m_prose(prose)
    {}

    std::vector<TextExcerpt> cut(std::span<const Line> lines)
    {
        if (m_prose == Prose::Page && lines.size() > 1) {
            m_title = {lines.front().range};
            lines = lines.subspan(1);
        }
        TextRange header;
        for (const Line &line : lines) {
            if (line.kind == Line::TableHeader) {
                header = line.range;
            } else if (line.kind == Line::TableRow) {
                start(line.range, header);
                m_isOpen = false;
            } else if (line.kind == Line::Code || m_prose != Prose::Message) {
                add(line.range, {});
            } else {
                addSentences(m_text.sliced(line.range.begin, line.range.size()));
            }
        }
        return std::move(m_excerpts);
    }

private:
    void addSentences(QStringView line)
    {
        if (!isListItem(line))
            m_listOpening = {};
        for (const QStringView sentence : splitSentences(line, maxSentenceLength))
            add(rangeOf(m_text, sentence), m_listOpening);
        if (!isListItem(line) && line.endsWith(':') && line.size() <= maxListOpeningLength)
            m_listOpening = rangeOf(m_text, line);
    }

    void add(TextRange range, TextRange context)
    {
        if (m_isOpen && belongsToLast(range))
            m_excerpts.back().body.end = range.end;
        else
            start(range, context);
    }

    [[nodiscard]] bool belongsToLast(TextRange range) const
    {
        const TextRange last = m_excerpts.back().body;
        const bool isParagraph = m_prose != Prose::Message;
        if (last.size() < (isParagraph ? minParagraphLength : minSentenceLength) || m_text[last.end - 1] == ':')
            return true;
        return isParagraph ? m_text.sliced(last.end, range.begin - last.end).count('\n') < 2
                           : range.end - last.begin <= maxWholeLength && leansOnPrevious(m_passage, range);
    }

    void start(TextRange body, TextRange context)
    {
        m_excerpts.push_back({body, m_title});
        if (context.size() > 0)
            m_excerpts.back().context.push_back(context);
        m_isOpen = true;
    }

    const TokenizedText &m_passage;
    QStringView m_text;
    Prose m_prose;
    std::vector<TextRange> m_title;
    TextRange m_listOpening;
    bool m_isOpen = false; // more may be added to the last excerpt
    std::vector<TextExcerpt> m_excerpts;
};

} // namespace

std::vector<TextRange> TextExcerpt::ranges() const
{
    std::vector<TextRange> all = context;
    all.push_back(body);
    return all;
}

bool TextExcerpt::holds(const Token &token) const
{
    const auto isIn = [&](const TextRange &range) { return range.contains({token.begin, token.end}); };
    return isIn(body) || std::ranges::any_of(context, isIn);
}

std::vector<TextExcerpt> cutExcerpts(const TokenizedText &passage, Prose prose)
{
    constexpr ptrdiff_t maxWholeRows = 4;
    const TextExcerpt whole{{0, passage.text.size()}};
    const bool isShort = passage.text.size() <= maxWholeLength;
    if (isShort && !passage.text.contains('|'))
        return {whole};
    const std::vector<Line> lines = linesOf(passage.text);
    if (isShort && std::ranges::count(lines, Line::TableRow, &Line::kind) <= maxWholeRows)
        return {whole};
    std::vector<TextExcerpt> excerpts = ExcerptCutter(passage, prose).cut(lines);
    return excerpts.size() > 1 ? excerpts : std::vector{whole};
}

QString quoteRanges(QStringView text, std::vector<TextRange> ranges)
{
    std::ranges::sort(ranges);
    QString quoted;
    qsizetype done = ranges.empty() ? 0 : ranges.front().begin;
    for (const TextRange &range : ranges) {
        const QStringView gap = text.sliced(done, std::max<qsizetype>(range.begin - done, 0));
        if (!gap.trimmed().isEmpty()) {
            const bool isRow = gap.endsWith('\n') && text.sliced(range.begin, range.size()).contains('|');
            quoted += isRow ? QStringView(u"\n") : QStringView(gap.contains('\n') ? u"\n… " : u" … ");
            done = range.begin;
        }
        quoted += text.sliced(done, std::max<qsizetype>(range.end - done, 0));
        done = std::max(done, range.end);
    }
    return quoted;
}

std::vector<TextRange> findLastingStatements(const TokenizedText &passage)
{
    const QStringView text = passage.text;
    std::vector<TextRange> statements;
    for (const Line &line : linesOf(text)) {
        if (line.kind != Line::Text || text[line.range.begin] == '>')
            continue;
        std::optional<TextRange> previous;
        for (const QStringView sentence :
             splitSentences(text.sliced(line.range.begin, line.range.size()), maxSentenceLength)) {
            TextRange range = rangeOf(text, sentence);
            const std::optional<TextRange> before = std::exchange(previous, range);
            if (lastingInAnyClause(passage, range.begin, range.end) < minLastingLogOdds)
                continue;
            if (before && leansOnPrevious(passage, range)) {
                range.begin = before->begin;
                std::erase(statements, *before);
            }
            const auto hasTopic = [&] {
                for (size_t at = 0; at < passage.tokens.size(); ++at) {
                    if (passage.isTopical(at) && range.contains({passage.tokens[at].begin, passage.tokens[at].end}))
                        return true;
                }
                return false;
            };
            if (hasTopic())
                statements.push_back(range);
        }
    }
    return statements;
}

} // namespace mos
