#pragma once

#include "ui/common/page.h"

#include <QStackedWidget>

namespace mos {

// The pages, and the way back and forward through the places that were visited.
class Navigator : public QStackedWidget
{
    Q_OBJECT

public:
    explicit Navigator(QWidget *parent = nullptr);

    // In the order of PageId.
    void addPage(Page *page);
    [[nodiscard]] QList<Page *> pages() const;
    [[nodiscard]] Page *currentPage() const { return static_cast<Page *>(currentWidget()); }

    void go(const Location &location);
    void restore(const Location &location); // without a step in the history

    [[nodiscard]] QAction *backAction() const { return m_back; }
    [[nodiscard]] QAction *forwardAction() const { return m_forward; }

private:
    void step(QList<Location> &from, QList<Location> &to);

    QAction *m_back;
    QAction *m_forward;
    QList<Location> m_behind;
    QList<Location> m_ahead;
};

} // namespace mos
