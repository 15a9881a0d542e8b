#include "ui/window/navigator.h"

#include "ui/common/icons.h"

#include <QAction>

namespace mos {
namespace {

constexpr qsizetype maxHistoryLength = 200;

} // namespace

Navigator::Navigator(QWidget *parent)
    : QStackedWidget(parent), m_back(new QAction(iconFor(Glyph::Back), tr("&Back"), this)),
      m_forward(new QAction(iconFor(Glyph::Forward), tr("&Forward"), this))
{
    m_back->setShortcuts({Qt::ALT | Qt::Key_Left, Qt::Key_Back});
    m_forward->setShortcuts({Qt::ALT | Qt::Key_Right, Qt::Key_Forward});
    connect(m_back, &QAction::triggered, this, [this] { step(m_behind, m_ahead); });
    connect(m_forward, &QAction::triggered, this, [this] { step(m_ahead, m_behind); });
}

void Navigator::addPage(Page *page)
{
    addWidget(page);
    connect(page, &Page::navigate, this, &Navigator::go);
}

QList<Page *> Navigator::pages() const
{
    QList<Page *> all;
    for (int index = 0; index < count(); ++index)
        all << static_cast<Page *>(widget(index));
    return all;
}

void Navigator::go(const Location &location)
{
    const Location here = currentPage()->location();
    if (location == here || location == Location{here.page})
        return;
    m_behind << here;
    m_behind.remove(0, std::max<qsizetype>(m_behind.size() - maxHistoryLength, 0));
    m_ahead.clear();
    restore(location);
}

void Navigator::restore(const Location &location)
{
    Page *page = pages().value(static_cast<int>(location.page), currentPage());
    page->go(location);
    setCurrentWidget(page);
    m_back->setEnabled(!m_behind.isEmpty());
    m_forward->setEnabled(!m_ahead.isEmpty());
}

void Navigator::step(QList<Location> &from, QList<Location> &to)
{
    if (from.isEmpty())
        return;
    to << currentPage()->location();
    restore(from.takeLast());
}

} // namespace mos
