#pragma once

#include "ui/sessions/message_widget.h"

#include <QAbstractScrollArea>

namespace mos {

// A conversation of any length. Only the rows in sight have widgets. The place is kept as a row and an offset, not
// as a pixel position, so that nothing moves when rows are added or turn out taller than was guessed.
class ConversationView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    explicit ConversationView(ConversationModel *model, QWidget *parent = nullptr);

    // Unfolds the row if need be, singles it out and brings it into sight, at that marked word if it has any.
    void reveal(int row, int mark = 0);
    void scrollToStart();
    void setTyped(const TypedWords &typed);

    // The one that reveal() would put back where it is now.
    [[nodiscard]] int rowBeingRead() const;
    [[nodiscard]] bool showsEnd() const;
    void scrollToEnd();

signals:
    void menuRequested(int row, const QString &selectedText, const QPoint &globalPosition);
    void traceRequested(qint64 traceId);
    void itemRequested(mos::Source source, qint64 recordId);
    void scrolled();

protected:
    void resizeEvent(QResizeEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void rememberPlace();
    void restorePlace();
    void guessNewHeights();
    MessageWidget *widgetFor(int row);
    void decorate(int row, MessageWidget &widget) const;
    void dropWidget(int row);
    int measure(int row);
    void settlePlace();
    void arrange();
    void updateScrollBar();

    ConversationModel *m_model;
    std::vector<int> m_heights; // guessed until a row has been shown
    std::map<int, MessageWidget *> m_widgets;
    int m_top = 0;
    int m_offset = 0; // how much of the top row is above the edge
    std::pair<qint64, int> m_topBeforeReset;
    QSet<qint64> m_expanded;
    qint64 m_singledOut = 0;
    std::pair<int, int> m_currentMark{-1, -1}; // the row, and the mark in it
    TypedWords m_typed;
    bool m_settingScrollBar = false;
};

} // namespace mos
