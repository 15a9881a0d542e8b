#pragma once

#include "ui/common/label.h"

#include <QWidget>

class QHBoxLayout;
class QPushButton;

namespace mos {

// What a page shows in place of content: why there is none, and the next step.
class EmptyState : public QWidget
{
    Q_OBJECT

public:
    explicit EmptyState(const QIcon &icon, QWidget *parent = nullptr);

    void setText(const QString &title, const QString &explanation);
    QPushButton *addButton(QAction *action);

private:
    Label *m_title;
    Label *m_explanation;
    QHBoxLayout *m_buttons;
};

} // namespace mos
