#pragma once

#include "ui/common/page.h"

class QStackedWidget;
class QTabBar;

namespace mos {

class ChangeList;
class HiddenView;
class PageChangeView;
class ReviewInbox;

// What waits for the owner's decision, and what was decided without it.
class ReviewPage : public Page
{
    Q_OBJECT

public:
    explicit ReviewPage(Backend &backend);

    // With a `text`, to the proposals for the wiki.
    void go(const Location &location) override;

protected:
    void refresh() override;

private:
    void count();

    Backend &m_backend;
    ReviewInbox *m_inbox;
    ChangeList *m_changes;
    PageChangeView *m_proposals;
    PageChangeView *m_pageChanges;
    HiddenView *m_hidden;
    QTabBar *m_tabs;
    QStackedWidget *m_stack;
    Throttle m_countSoon{500, [this] { count(); }};
};

} // namespace mos
