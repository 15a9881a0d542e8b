#pragma once

#include <QHash>
#include <QWidget>

class QListWidget;
class QListWidgetItem;

namespace mos {

// A row of buttons over the list of pages.
class Sidebar : public QWidget
{
    Q_OBJECT

public:
    explicit Sidebar(const QList<QAction *> &buttons, QWidget *parent = nullptr);

    void insertPage(int row, int id, const QIcon &icon, const QString &title);
    void setCurrentPage(int id);
    void setWaiting(int id, int count);

signals:
    void pageChosen(int id);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QListWidget *m_pages;
    QHash<int, QListWidgetItem *> m_items; // by id
};

} // namespace mos
