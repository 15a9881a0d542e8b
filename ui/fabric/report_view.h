#pragma once

#include "layers/fabric/records/report.h"
#include "ui/common/card.h"
#include "ui/common/label.h"
#include "ui/common/page.h"

class QBoxLayout;
class QComboBox;
class QGridLayout;
class QListWidget;

namespace mos {

// The fabric's health, its broken files, and what can be done with it as a whole.
class ReportView : public QWidget
{
    Q_OBJECT

public:
    explicit ReportView(Backend &backend);

    void refresh();

signals:
    void informed(const QString &message);
    void failed(const QString &message);

private:
    void showReport(const FabricReport &report);
    void addButton(QBoxLayout *row, const QString &text,
                   const std::function<std::function<Result<QString>(Services &)>()> &work);

    Backend &m_backend;
    std::array<Label *, 4> m_figures{};
    QGridLayout *m_types;
    QGridLayout *m_values;
    QComboBox *m_mode;
    Card *m_problemCard;
    QListWidget *m_problems;
    bool m_busy = false; // a report reads every entry, so only one is asked for at a time
    bool m_stale = false;
};

} // namespace mos
