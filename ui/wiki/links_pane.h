#pragma once

#include "layers/wiki/wiki_service.h"

#include <QWidget>

namespace mos {

// What leads to a page, what is like it, and which of its links lead nowhere.
class LinksPane : public QWidget
{
    Q_OBJECT

public:
    LinksPane();

    void showLinks(const PageLinks &links);

signals:
    void linkChosen(const QString &target);

private:
    std::array<QWidget *, 3> m_lists{};
};

} // namespace mos
