#include "ui/common/page.h"

#include "layers/fabric/records/entry.h"
#include "layers/facts/records/fact.h"
#include "layers/wiki/records/page.h"
#include "ui/common/label.h"

#include <QBoxLayout>

namespace mos {

Location Location::ofRecord(Source source, qint64 recordId)
{
    static const std::map<Source, PageId> pages = {
        {factSource, PageId::Facts}, {fabricSource, PageId::Fabric}, {wikiSource, PageId::Wiki}};
    if (messageIdOf(source, recordId) != 0)
        return {PageId::Sessions, 0, recordId};
    return pages.contains(source) ? Location{pages.at(source), recordId} : Location{PageId::Traces};
}

Page::Page(PageId id, QString title, QIcon icon)
    : m_id(id), m_title(std::move(title)), m_icon(std::move(icon)), m_header(new QHBoxLayout),
      m_body(new QVBoxLayout(this))
{
    setAccessibleName(m_title);
    auto *heading = new Label(Label::Style::Title, m_title);
    heading->setMinimumHeight(fontMetrics().height() * 2); // the same on every page, whatever stands beside it
    m_header->setSpacing(theme::gap);
    m_header->addWidget(heading);
    m_header->addSpacing(theme::pageMargin);
    m_body->setContentsMargins({});
    m_body->setSpacing(theme::gap + 2);
    m_body->addLayout(m_header);
}

void Page::requestRefresh()
{
    if (isVisible())
        m_refreshSoon.request();
}

void Page::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    refresh();
    emit visibilityChanged();
}

void Page::hideEvent(QHideEvent *event)
{
    QWidget::hideEvent(event);
    emit visibilityChanged();
}

} // namespace mos
