#pragma once

#include <QListWidget>

namespace mos {

// The list of pages.
class Sidebar : public QListWidget
{
    Q_OBJECT

public:
    explicit Sidebar(QWidget *parent = nullptr);

    void addPage(const QIcon &icon, const QString &title);

protected:
    void paintEvent(QPaintEvent *event) override;
};

} // namespace mos
