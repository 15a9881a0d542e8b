#pragma once

#include "text/typed_words.h"
#include "ui/common/code_colours.h"

#include <QTextBrowser>
#include <QWheelEvent>

namespace mos {

// Stored text as Markdown, selectable, and as tall as it needs to be. HTML stays text, no image or other resource is
// ever loaded, and only a click on a web link leaves the window.
class MarkdownView : public QTextBrowser
{
    Q_OBJECT

public:
    MarkdownView(const QString &markdown, QWidget *parent);

    // Lays the text out no wider than this, and returns the size that it takes.
    QSize fit(int width, bool shrink);

    // `current` counts the marks from 0; -1 is none.
    void mark(const TypedWords &typed, int current);
    [[nodiscard]] int topOfCurrentMark() const;

    QVariant loadResource(int type, const QUrl &name) override;

protected:
    void paintEvent(QPaintEvent *event) override;
    void changeEvent(QEvent *event) override;
    void wheelEvent(QWheelEvent *event) override { event->ignore(); }
    void keyPressEvent(QKeyEvent *event) override;

private:
    void styleBlocks();
    void styleInlineCode(const QTextBlock &block);
    void applyColours();

    CodeColours m_codeColours;
    TypedWords m_typed;
    int m_currentMark = -1;
    bool m_needsFullWidth = false;
};

} // namespace mos
