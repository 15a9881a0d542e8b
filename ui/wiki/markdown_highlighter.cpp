#include "ui/wiki/markdown_highlighter.h"

#include "ui/common/theme.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QTextBlock>
#include <QTimer>

namespace mos {

namespace {

// KSyntaxHighlighting's rules for Markdown know nothing of Obsidian, and never find the end of a markdown fence.
class Highlighter : public QSyntaxHighlighter
{
public:
    explicit Highlighter(QTextDocument *document) : QSyntaxHighlighter(static_cast<QObject *>(document))
    {
        m_endOfSlice.setSingleShot(true);
        connect(&m_endOfSlice, &QTimer::timeout, this, &Highlighter::resume);
        followScheme();
        setDocument(document);
    }

    void followScheme()
    {
        const QPalette scheme = QApplication::palette();
        if (std::exchange(m_scheme, scheme) == scheme && !m_rules.empty())
            return;
        m_rules.clear();
        const auto rule = [this](const char *pattern) -> QTextCharFormat & {
            return m_rules
                .emplace_back(QRegularExpression(pattern, QRegularExpression::UseUnicodePropertiesOption),
                              QTextCharFormat())
                .second;
        };
        m_muted.setForeground(theme::muted(scheme));
        m_code.setForeground(theme::ink(scheme, theme::Tone::Good));
        rule(R"(^ {0,3}#{1,6} .*|\*\*[^*\s][^*]*\*\*|__[^_\s][^_]*__)").setFontWeight(QFont::Bold);
        rule(R"((?<![*\w])\*[^*\s][^*]*\*(?!\*)|(?<!\w)_[^_\s][^_]*_(?!\w))").setFontItalic(true);
        rule(R"(==[^=\s][^=]*==)").setBackground(theme::searchMark(scheme));
        rule(R"(^[\s>]*(?:[-*+]|\d{1,9}[.)]) (?:\[.\])?|^\s*>[\s>]*(?:\[![\w-]+\])?)")
            .setForeground(theme::ink(scheme, theme::Tone::Warning));
        rule(R"(!?\[\[[^][]{1,400}\]\]|!?\[[^][]{0,400}\]\([^)]{0,400}\)|\[\^[^]\s]+\]|(?<!\S)#[\w/-]+)")
            .setForeground(theme::ink(scheme, theme::Tone::Accent));
        rule(R"(%%.*?%%|<!--.*?-->)") = m_muted;
        rule(R"((`+)[^`].*?\1)") = m_code;
        if (document())
            rehighlight();
    }

protected:
    void highlightBlock(const QString &text) override
    {
        constexpr qsizetype maxLineLength = 4000; // the rules take a time that grows faster than the line
        const int before = previousBlockState();
        setCurrentBlockState(stateAfter(before, text));
        if (!sliceHasTime())
            return postpone(currentBlock());
        if (const int state = std::max(before, currentBlockState()); state > InProse)
            return setFormat(0, static_cast<int>(text.size()), state == InProperties ? m_muted : m_code);
        for (const auto &[pattern, added] : m_rules) {
            for (const QRegularExpressionMatch &match : pattern.globalMatch(text.left(maxLineLength))) {
                QTextCharFormat merged = format(static_cast<int>(match.capturedStart()));
                merged.merge(added);
                setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), merged);
            }
        }
    }

private:
    // In a fence, the state is twice its length, and one more for tildes.
    enum State { AtStart = -1, InProse, InProperties };

    static int stateAfter(int before, QStringView line)
    {
        if (before == AtStart || before == InProperties) {
            if ((line.trimmed() == u"---") == (before == AtStart))
                return InProperties;
            if (before == InProperties)
                return InProse;
        }
        while (line.startsWith('>') || line.startsWith(' ') || line.startsWith('\t'))
            line = line.sliced(1);
        if (!line.startsWith(u"```") && !line.startsWith(u"~~~"))
            return std::max<int>(before, InProse);
        const auto length = std::ranges::find_if(line, [&](QChar c) { return c != line.front(); }) - line.begin();
        const int fence = (2 * static_cast<int>(length)) + (line.front() == '~' ? 1 : 0);
        const QStringView rest = line.sliced(length).trimmed();
        if (before <= InProse)
            return rest.contains('`') ? InProse : fence;
        return rest.isEmpty() && fence >= before && fence % 2 == before % 2 ? InProse : before;
    }

    // A long page is coloured in slices, between which the window goes on.
    bool sliceHasTime()
    {
        constexpr qint64 sliceMs = 6;
        if (!m_endOfSlice.isActive()) {
            m_endOfSlice.start(1);
            m_slice.setRemainingTime(sliceMs);
        }
        return !m_slice.hasExpired();
    }

    void postpone(const QTextBlock &block)
    {
        if (m_firstPostponed.isNull() || block.position() < m_firstPostponed.position())
            m_firstPostponed = QTextCursor(block);
    }

    void resume()
    {
        for (QTextBlock block = std::exchange(m_firstPostponed, {}).block();
             block.isValid() && m_firstPostponed.isNull(); block = block.next())
            rehighlightBlock(block);
    }

    QPalette m_scheme;
    std::vector<std::pair<QRegularExpression, QTextCharFormat>> m_rules;
    QTextCharFormat m_muted;
    QTextCharFormat m_code;
    QTimer m_endOfSlice;
    QDeadlineTimer m_slice;
    QTextCursor m_firstPostponed;
};

} // namespace

void highlightMarkdown(QPlainTextEdit *edit)
{
    auto *known = static_cast<Highlighter *>(edit->document()->findChild<QSyntaxHighlighter *>());
    (known ? known : new Highlighter(edit->document()))->followScheme();
}

} // namespace mos
