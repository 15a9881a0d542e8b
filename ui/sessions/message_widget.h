#pragma once

#include "models/conversation_model.h"
#include "ui/common/markdown_view.h"

class QToolButton;

namespace mos {

// One row of a conversation: the user's words in a bubble on the right, with what was injected for them beside it;
// the reply on the left; or tool calls, folded.
class MessageWidget : public QWidget
{
    Q_OBJECT

public:
    MessageWidget(ConversationRow row, bool expanded, QWidget *parent);

    // Arranges itself for this width and returns its height.
    int arrange(int width);

    void mark(const TypedWords &typed, int current);
    void setSingledOut(bool singledOut);
    [[nodiscard]] int topOfCurrentMark() const;
    [[nodiscard]] QString selectedText() const;

signals:
    void expansionToggled(bool expanded);
    void menuRequested(const QPoint &globalPosition);
    void traceRequested(qint64 traceId);
    void itemRequested(mos::Source source, qint64 recordId);

protected:
    void paintEvent(QPaintEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    [[nodiscard]] QString heading() const;
    int arrangeBubble(const QRect &area);

    ConversationRow m_row;
    MarkdownView *m_text = nullptr; // none while tool calls are folded
    QToolButton *m_fold = nullptr;
    QToolButton *m_more = nullptr;
    QWidget *m_injection = nullptr;
    QRect m_heading;
    QRect m_bubble;
    int m_arrangedWidth = -1;
    int m_height = 0;
    bool m_singledOut = false;
};

} // namespace mos
