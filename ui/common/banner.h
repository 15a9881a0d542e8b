#pragma once

#include "ui/common/label.h"

#include <QWidget>

class QProgressBar;
class QPushButton;
class QToolButton;

namespace mos {

// A message in place, which stays until it is dismissed or replaced.
class Banner : public QWidget
{
    Q_OBJECT

public:
    explicit Banner(QWidget *parent = nullptr);

    // `offer` gets a button beside the message.
    void showMessage(theme::Tone tone, const QString &text, const QString &offer = {},
                     std::function<void()> accept = {});
    void showSuccess(const QString &text) { showMessage(theme::Tone::Good, text); }
    void showError(const QString &text) { showMessage(theme::Tone::Bad, text); }

    // With a Cancel button in place of the close button. A fraction of 0 is a busy bar.
    void showProgress(const QString &text, double fraction);

signals:
    void cancelled();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void present(theme::Tone tone, const QString &text, bool inProgress);

    theme::Tone m_tone = theme::Tone::Neutral;
    Label *m_text;
    QProgressBar *m_progress;
    QPushButton *m_button;
    std::function<void()> m_accept;
    QToolButton *m_close;
};

} // namespace mos
