#include "ui/facts/fact_filter_bar.h"

#include "models/fact_table_model.h"
#include "ui/common/controls.h"
#include "ui/common/label.h"
#include "ui/common/wording.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QPushButton>

namespace mos {
namespace {

enum TrustBand { AnyTrust, Earned, Injected, NotInjected };

constexpr double justAbove = 1e-9;

} // namespace

FactFilterBar::FactFilterBar()
    : m_state(makeFilterBox(tr("State"))), m_category(makeFilterBox(tr("Category"))),
      m_trust(makeFilterBox(tr("Trust level"))), m_speaker(makeFilterBox(tr("Said by"))),
      m_scope(makeFilterBox(tr("Whose"))), m_entity(new QPushButton(iconFor(Glyph::Close), {})),
      m_count(new Label(Label::Style::Muted))
{
    m_state->addItems({tr("Current"), tr("Held for review"), tr("Superseded"), tr("Deleted"), tr("Archived"),
                       tr("Merged"), tr("Any state")});
    m_category->addItem(tr("Any category"));
    for (const QString &category : category::all)
        m_category->addItem(describeCategory(category), category);
    m_trust->addItems({tr("Any trust"), tr("Above 0.5"), tr("Above 0.3"), tr("Not injected")});
    m_speaker->addItems({tr("Anyone"), tr("Unknown"), tr("The user"), tr("The agent")});
    m_scope->addItem(tr("Everyone's"));
    m_entity->setToolTip(tr("Drop this filter"));
    m_count->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    for (QComboBox *box : {m_state, m_category, m_trust, m_speaker, m_scope}) {
        box->setMinimumContentsLength(10);
        row->addWidget(box);
        connect(box, &QComboBox::currentIndexChanged, this, &FactFilterBar::changed);
    }
    row->addWidget(m_entity);
    row->addWidget(m_count->elided(), 1);
    m_scope->hide();
    m_entity->hide();
    connect(m_entity, &QPushButton::clicked, this, [this] { setEntity(0, {}); });
}

FactFilter FactFilterBar::filter() const
{
    FactFilter filter{.category = m_category->currentData().toString()};
    filter.state = m_state->currentIndex() < factStateNames.all().size()
                       ? std::optional(static_cast<FactState>(m_state->currentIndex()))
                       : std::nullopt;
    if (m_speaker->currentIndex() > 0)
        filter.saidBy = static_cast<SaidBy>(m_speaker->currentIndex() - 1);
    if (m_scope->currentIndex() > 0)
        filter.scopeIds = std::vector{m_scope->currentData().toLongLong()};
    if (m_entityId != 0)
        filter.entityIds = {m_entityId};
    filter.projectIds = m_projectIds;
    const int band = m_trust->currentIndex();
    if (band == NotInjected)
        filter.maxTrust = Fact::trustFloor;
    else if (band != AnyTrust)
        filter.minTrust = (band == Earned ? Fact::firstTrust : Fact::trustFloor) + justAbove;
    return filter;
}

void FactFilterBar::setScopes(const std::map<qint64, Scope> &scopes)
{
    for (const auto &[id, scope] : scopes) {
        if (m_scope->findData(id) < 0)
            m_scope->addItem(scope == Scope() ? tr("Yours") : wording::scope(scope), id);
    }
    m_scope->setVisible(m_scope->count() > 2);
}

void FactFilterBar::setCount(int count)
{
    m_count->setText(tr("%Ln fact(s)", nullptr, count));
}

void FactFilterBar::setEntity(qint64 id, const QString &name)
{
    m_entityId = id;
    m_projectIds.reset();
    m_entity->setText(tr("About %1").arg(name.left(30).replace('&', "&&")));
    m_entity->setVisible(id != 0);
    emit changed();
}

void FactFilterBar::setProject(const std::vector<qint64> &ids, const QString &name)
{
    m_entityId = 0;
    m_projectIds = ids;
    m_entity->setText(tr("In %1").arg(name.left(30).replace('&', "&&")));
    m_entity->show();
    emit changed();
}

void FactFilterBar::showOnly(FactState state)
{
    {
        const QSignalBlocker onceAtTheEnd(this);
        for (QComboBox *box : {m_category, m_trust, m_speaker, m_scope})
            box->setCurrentIndex(0);
        m_state->setCurrentIndex(static_cast<int>(state));
    }
    setEntity(0, {});
}

} // namespace mos
