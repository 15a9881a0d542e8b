#pragma once

#include <QWidget>

class QPlainTextEdit;

namespace mos {

// The version on disk beside the owner's, with the lines that differ marked in both.
class ConflictView : public QWidget
{
    Q_OBJECT

public:
    explicit ConflictView(QPlainTextEdit *mine);

    void setTheirs(const QString &text);
    void markDifferences();

signals:
    void chosen(bool keepsMine);

protected:
    void hideEvent(QHideEvent *event) override;

private:
    QPlainTextEdit *m_mine;
    QPlainTextEdit *m_theirs;
};

} // namespace mos
