#pragma once

#include "layers/facts/fact_browser.h"
#include "layers/facts/fact_curator.h"
#include "models/value_list_model.h"
#include "ui/common/page.h"

class QStackedWidget;

namespace mos {

class Label;
class RowList;

// Conflicts and doubtful facts, each beside what it disagrees with, to be decided from the keyboard.
class ReviewInbox : public QWidget
{
    Q_OBJECT

public:
    explicit ReviewInbox(Backend &backend);

    void load();

signals:
    void change(const mos::Change &change);
    void navigate(const mos::Location &location);

private:
    class Side;

    QAction *makeAction(const QString &text, const QString &key, const std::function<void()> &run);
    void showItems(std::vector<ReviewItem> items);
    void showCurrent();
    void decide(ReviewDecision decision);
    void editCurrent();

    Backend &m_backend;
    ValueListModel<ReviewItem> *m_model;
    RowList *m_list;
    Label *m_question;
    Side *m_rival;
    Side *m_doubted;
    QAction *m_keepBoth = nullptr;
    Label *m_effect;
    QStackedWidget *m_stack;
    LatestOnly m_latest;
};

} // namespace mos
