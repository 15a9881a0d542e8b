#pragma once

#include "memory/forget_request.h"
#include "ui/common/label.h"
#include "ui/common/page.h"
#include "ui/sessions/capture_switch.h"
#include "ui/sessions/conversation_view.h"

class QPushButton;

namespace mos {

// The open session: its heading, what can be done with it, and its messages.
class ConversationPane : public QWidget
{
    Q_OBJECT

public:
    explicit ConversationPane(Backend &backend, QWidget *parent = nullptr);

    // At that message; with none, at the first hit of the search, or else at the end.
    void open(qint64 sessionId, qint64 messageId = 0);
    void openAtHit(qint64 sessionId, int direction); // its first hit going forward, its last going back
    void refresh() { m_model->refresh(); }
    void find(const QString &text);

    // False if there is no further hit in this session.
    bool stepHit(int direction);

    [[nodiscard]] qint64 sessionId() const { return m_sessionId; }
    [[nodiscard]] bool isOpen() const { return m_model->session().id != 0; }
    [[nodiscard]] qint64 messageInSight() const;
    [[nodiscard]] QString hitText() const;
    [[nodiscard]] QList<QAction *> sessionActions() const { return {m_pause, m_export, m_forget}; }

signals:
    void change(const mos::Change &change);
    void navigate(const mos::Location &location);
    void informed(const QString &message);
    void failed(const QString &message);
    void stateChanged();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void showOpened();
    void showHeading();
    void showHits();
    void showMessageMenu(int row, const QString &selectedText, const QPoint &position);
    void exportMarkdown();
    void forget(const ForgetRequest &request);

    Backend &m_backend;
    ConversationModel *m_model;
    ConversationView *m_view;
    Label *m_title;
    Label *m_facts;
    QPushButton *m_newMessages;
    CaptureSwitch *m_pause;
    QAction *m_export;
    QAction *m_forget;
    qint64 m_sessionId = 0;
    qint64 m_wantedMessage = 0;
    int m_hit = -1;
    int m_pendingStep = 0; // to take once the hits are known
    int m_openingStep = 1;
};

} // namespace mos
