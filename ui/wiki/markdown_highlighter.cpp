#include "ui/wiki/markdown_highlighter.h"

#include "ui/common/syntax.h"
#include "ui/common/theme.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTimer>

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/SyntaxHighlighter>
#include <KSyntaxHighlighting/Theme>

namespace mos {

namespace {

namespace syntax = KSyntaxHighlighting;

class Highlighter : public syntax::SyntaxHighlighter
{
public:
    explicit Highlighter(QTextDocument *document) : SyntaxHighlighter(static_cast<QObject *>(document))
    {
        m_endOfSlice.setSingleShot(true);
        connect(&m_endOfSlice, &QTimer::timeout, this, &Highlighter::resume);
        findSyntaxDefinitions(m_repository);
        setDefinition(m_repository.definitionForName("Markdown"));
        setDocument(document);
    }

    void followScheme()
    {
        const syntax::Theme wanted = m_repository.defaultTheme(
            theme::isDark(QApplication::palette()) ? syntax::Repository::DarkTheme : syntax::Repository::LightTheme);
        if (wanted.name() == SyntaxHighlighter::theme().name())
            return;
        setTheme(wanted);
        rehighlight();
    }

protected:
    // The dark theme's own colours are too dim for prose.
    void applyFormat(int offset, int length, const syntax::Format &given) override
    {
        SyntaxHighlighter::applyFormat(offset, length, given);
        QTextCharFormat applied = format(offset);
        if (length == 0 || !applied.hasProperty(QTextFormat::ForegroundBrush) ||
            !theme::isDark(QApplication::palette()))
            return;
        applied.setForeground(theme::mix(applied.foreground().color(), QApplication::palette().text().color(), 0.35F));
        setFormat(offset, length, applied);
    }

    void highlightBlock(const QString &text) override
    {
        constexpr qsizetype maxLineLength = 4000; // the rules take a time that grows faster than the line
        static const QRegularExpression link(R"(\[\[[^][]{1,400}\]\])");
        if (!sliceHasTime())
            return postpone(currentBlock());
        SyntaxHighlighter::highlightBlock(text.left(maxLineLength));
        for (const QRegularExpressionMatch &match : link.globalMatch(text))
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      theme::ink(QApplication::palette(), theme::Tone::Accent));
    }

private:
    // A long page is coloured in slices, between which the window goes on.
    bool sliceHasTime()
    {
        constexpr qint64 sliceMs = 10;
        if (!m_endOfSlice.isActive()) {
            m_endOfSlice.start(0);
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

    syntax::Repository m_repository;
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
