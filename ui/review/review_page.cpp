#include "ui/review/review_page.h"

#include "api/services/forget_service.h"
#include "layers/wiki/curation_service.h"
#include "ui/common/controls.h"
#include "ui/review/change_list.h"
#include "ui/review/hidden_view.h"
#include "ui/review/page_change_view.h"
#include "ui/review/review_inbox.h"

#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

namespace mos {

ReviewPage::ReviewPage(Backend &backend)
    : Page(PageId::Review, tr("Review"), iconFor(Glyph::Review)), m_backend(backend), m_inbox(new ReviewInbox(backend)),
      m_changes(new ChangeList(backend)), m_proposals(new PageChangeView(backend, true)),
      m_pageChanges(new PageChangeView(backend, false)), m_hidden(new HiddenView(backend, *this)),
      m_tabs(
          makeTabs(tr("View"), {tr("Inbox"), tr("Changes"), tr("Wiki Proposals"), tr("Wiki Changes"), tr("Hidden")})),
      m_stack(new QStackedWidget)
{
    header()->addWidget(m_tabs);
    header()->addStretch();
    m_stack->addWidget(m_inbox);
    m_stack->addWidget(m_changes);
    for (PageChangeView *view : {m_proposals, m_pageChanges}) {
        m_stack->addWidget(view);
        connect(view, &PageChangeView::change, this, &Page::change);
        connect(view, &PageChangeView::navigate, this, &Page::navigate);
    }
    m_stack->addWidget(m_hidden);
    body()->addWidget(m_stack, 1);

    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        m_stack->setCurrentIndex(index);
        if (isVisible())
            refresh();
    });
    connect(m_inbox, &ReviewInbox::change, this, &Page::change);
    connect(m_inbox, &ReviewInbox::navigate, this, &Page::navigate);
    connect(m_changes, &ChangeList::change, this, &Page::change);
    connect(m_changes, &ChangeList::navigate, this, &Page::navigate);
    for (const auto changed : {&CoreEvents::factsChanged, &CoreEvents::curationChanged, &CoreEvents::wikiChanged}) {
        connect(backend.events(), changed, this, [this] {
            requestRefresh();
            m_countSoon.request();
        });
    }
    count();
}

void ReviewPage::go(const Location &location)
{
    if (!location.text.isEmpty())
        m_tabs->setCurrentIndex(m_stack->indexOf(m_proposals));
}

void ReviewPage::refresh()
{
    if (auto *view = qobject_cast<PageChangeView *>(m_stack->currentWidget()))
        view->load();
    else if (m_stack->currentWidget() == m_hidden)
        m_hidden->load();
    else
        m_stack->currentWidget() == m_inbox ? m_inbox->load() : m_changes->load();
}

void ReviewPage::count()
{
    m_backend.run(
        this,
        [](Services &services) {
            return std::array{services.factBrowser().countForReview().valueOr(0),
                              services.curation().countProposals().valueOr(0),
                              static_cast<qint64>(services.forgetting().hidden().size())};
        },
        [this](const std::array<qint64, 3> &counts) {
            const auto [facts, proposals, hidden] = counts;
            retitleTab(m_tabs, m_stack->indexOf(m_proposals),
                       proposals > 0 ? tr("Wiki Proposals (%L1)").arg(proposals) : tr("Wiki Proposals"));
            retitleTab(m_tabs, m_stack->indexOf(m_hidden), hidden > 0 ? tr("Hidden (%L1)").arg(hidden) : tr("Hidden"));
            // It opens on what its number stands for.
            if (!isVisible() && std::ranges::count(counts, 0) == 2)
                m_tabs->setCurrentIndex(facts > 0       ? 0
                                        : proposals > 0 ? m_stack->indexOf(m_proposals)
                                                        : m_stack->indexOf(m_hidden));
            emit waitingChanged(static_cast<int>(facts + proposals + hidden));
        });
}

} // namespace mos
