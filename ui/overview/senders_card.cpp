#include "ui/overview/senders_card.h"

#include "api/services/session_service.h"
#include "ui/common/label.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTreeWidget>

namespace mos {
namespace {

enum Column { IsMe, Name, Id, Sessions };

constexpr int maxRowsInSight = 6;

} // namespace

SendersCard::SendersCard()
    : Card(tr("Gateway senders")), m_explanation((new Label(Label::Style::Muted))->wrapped()), m_table(new QTreeWidget)
{
    m_table->setAccessibleName(tr("Gateway senders"));
    m_table->setHeaderLabels({tr("Owner"), tr("Name"), tr("Id"), tr("Sessions")});
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(QHeaderView::Stretch);
    column()->addWidget(m_explanation);
    column()->addWidget(m_table);

    connect(m_table, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem *item) {
        const QString user = item->text(Id);
        const bool isMe = item->checkState(IsMe) == Qt::Checked;
        const auto marking = [user](bool asOwner) {
            return [=](Services &services) { return services.sessions().setOwner(user, asOwner); };
        };
        emit change({(isMe ? tr("%1 now shares your memory") : tr("%1 no longer shares your memory")).arg(user),
                     marking(isMe), marking(!isMe)});
    });
    setSenders({});
}

void SendersCard::setSenders(const std::vector<Sender> &senders)
{
    m_explanation->setText(
        senders.empty() ? tr("Nobody has written through Hermes's gateway. People who do will be listed here, each "
                             "with a memory of their own.")
                        : tr("Each has a memory of their own. Tick the ones who are you, and they share yours."));
    m_table->setVisible(!senders.empty());
    // Rows are updated where they stand: a list that sorted itself under the pointer would get the wrong one ticked.
    const QSignalBlocker ownChanges(m_table);
    QHash<QString, QTreeWidgetItem *> items;
    for (int row = 0; row < m_table->topLevelItemCount(); ++row)
        items.insert(m_table->topLevelItem(row)->text(Id), m_table->topLevelItem(row));
    for (const Sender &sender : senders) {
        QTreeWidgetItem *item = items.take(sender.user);
        if (!item)
            item = new QTreeWidgetItem(m_table, {tr("This is me"), {}, sender.user});
        item->setText(Name, Scope{.user = sender.user}.isGroup() ? tr("%1 (a group)").arg(sender.name).trimmed()
                                                                 : sender.shownName());
        item->setText(Sessions, QLocale().toString(sender.sessions));
        item->setCheckState(IsMe, sender.isOwner ? Qt::Checked : Qt::Unchecked);
        item->setSizeHint(IsMe, {1, fontMetrics().height() + theme::gap});
    }
    qDeleteAll(items);
    const int rows = std::min(m_table->topLevelItemCount(), maxRowsInSight);
    m_table->setFixedHeight(m_table->header()->sizeHint().height() + (rows * (fontMetrics().height() + theme::gap)) +
                            4);
}

} // namespace mos
