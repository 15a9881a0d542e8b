#include "ui/facts/entity_view.h"

#include "layers/facts/fact_browser.h"
#include "layers/facts/fact_curator.h"
#include "layers/wiki/wiki_service.h"
#include "ui/common/label.h"
#include "ui/common/stored_change.h"
#include "ui/common/wording.h"

#include <QHBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QPushButton>
#include <QTreeWidget>

#include <span>

namespace mos {
namespace {

constexpr int maxListed = 500;

QString nameOf(const Entity &entity)
{
    return entity.names.front().name;
}

} // namespace

EntityView::EntityView(Backend &backend)
    : m_backend(backend), m_tree(new QTreeWidget), m_note(new Label(Label::Style::Muted)),
      m_showFacts(new QPushButton(tr("Show Facts"))), m_showPage(new QPushButton(tr("Show Page"))),
      m_merge(new QPushButton(tr("Merge"))), m_split(new QPushButton(tr("Split Off")))
{
    m_tree->setAccessibleName(tr("Entity list"));
    m_tree->setHeaderLabels({tr("Entity"), tr("Also called"), tr("May be the same as"), tr("Facts"), tr("Whose")});
    m_tree->setRootIsDecorated(false);
    m_tree->setUniformRowHeights(true);
    m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_tree->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_split->setMenu(new QMenu(m_split));

    auto *row = new QHBoxLayout;
    row->addWidget(m_note->elided(), 1);
    for (QPushButton *button : {m_showFacts, m_showPage, m_merge, m_split})
        row->addWidget(button);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(m_tree, 1);

    const auto showFacts = [this] {
        if (const auto entities = selected(); entities.size() == 1)
            emit factsWanted(entities.front()->id, nameOf(*entities.front()));
    };
    connect(m_tree, &QTreeWidget::itemSelectionChanged, this, &EntityView::showButtons);
    connect(m_tree, &QTreeWidget::itemActivated, this, showFacts);
    connect(m_showFacts, &QPushButton::clicked, this, showFacts);
    connect(m_showPage, &QPushButton::clicked, this, [this] {
        if (const PageHead *page = selectedPage())
            emit navigate(Location::ofRecord(wikiSource, page->id));
    });
    connect(m_merge, &QPushButton::clicked, this, &EntityView::merge);
    showButtons();
}

void EntityView::load(const QString &typed)
{
    // Those that are selected stay listed, so that two far apart can be found by two searches and merged.
    std::vector<qint64> kept;
    for (const Entity *entity : selected())
        kept.push_back(entity->id);
    m_backend.run(
        this,
        [typed, kept](Services &services) {
            const auto entities = services.factBrowser().entities(typed, maxListed, {}, kept).valueOr({});
            QStringList names;
            for (const Entity &entity : entities)
                std::ranges::transform(entity.names, std::back_inserter(names), &EntityName::name);
            return std::tuple(entities, services.factBrowser().scopes().valueOr({}),
                              services.wiki().pagesNamed(names).valueOr({}));
        },
        m_latest.wrap([this](const auto &answer) {
            const auto &[entities, scopes, pages] = answer;
            m_pages = pages;
            show(entities, scopes);
        }));
}

void EntityView::show(const std::vector<Entity> &entities, const std::map<qint64, Scope> &scopes)
{
    QSet<qint64> wasSelected;
    for (const Entity *entity : selected())
        wasSelected.insert(entity->id);
    {
        const QSignalBlocker onceAtTheEnd(m_tree);
        m_entities = entities;
        while (m_tree->topLevelItemCount() > std::ssize(entities))
            delete m_tree->takeTopLevelItem(m_tree->topLevelItemCount() - 1);
        for (int row = 0; row < std::ssize(entities); ++row) {
            const Entity &entity = entities[static_cast<size_t>(row)];
            QStringList others;
            for (const EntityName &name : std::span(entity.names).subspan(1))
                others << name.name;
            QStringList namesakes;
            std::ranges::transform(entity.namesakes, std::back_inserter(namesakes), &EntityName::name);
            const auto scope = scopes.find(entity.scopeId);
            const QStringList cells = {nameOf(entity), others.join(", "), namesakes.join(", "),
                                       QLocale().toString(entity.facts),
                                       scope == scopes.end() ? QString() : wording::scope(scope->second)};
            QTreeWidgetItem *item =
                row < m_tree->topLevelItemCount() ? m_tree->topLevelItem(row) : new QTreeWidgetItem(m_tree);
            for (int column = 0; column < cells.size(); ++column)
                item->setText(column, cells[column]);
            item->setSizeHint(0, {1, fontMetrics().height() + 12});
            if (item->isSelected() != wasSelected.contains(entity.id))
                item->setSelected(!item->isSelected());
        }
    }
    m_tree->setColumnHidden(4, scopes.size() < 2);
    if (entities.empty())
        m_note->setText(tr("No entities. They are the names in facts."));
    else if (entities.size() < maxListed)
        m_note->setText(tr("Select two or more that are one thing, and merge them."));
    else
        m_note->setText(tr("These are the %L1 with the most facts. Search for others.").arg(maxListed));
    showButtons();
}

std::vector<const Entity *> EntityView::selected() const
{
    std::vector<const Entity *> entities;
    for (int row = 0; row < m_tree->topLevelItemCount(); ++row) {
        if (m_tree->topLevelItem(row)->isSelected())
            entities.push_back(&m_entities[static_cast<size_t>(row)]);
    }
    return entities;
}

const PageHead *EntityView::selectedPage() const
{
    const std::vector<const Entity *> entities = selected();
    for (const EntityName &name : entities.size() == 1 ? entities.front()->names : std::vector<EntityName>()) {
        if (m_pages.contains(name.name))
            return &m_pages.at(name.name);
    }
    return nullptr;
}

void EntityView::showButtons()
{
    const std::vector<const Entity *> entities = selected();
    const bool canSplit = entities.size() == 1 && entities.front()->names.size() > 1;
    m_showFacts->setEnabled(entities.size() == 1);
    m_showPage->setEnabled(selectedPage() != nullptr);
    m_merge->setEnabled(entities.size() > 1);
    m_split->setEnabled(canSplit);
    if (m_split->menu()->isVisible())
        return;
    m_split->menu()->clear();
    for (const EntityName &name : canSplit ? entities.front()->names : std::vector<EntityName>())
        m_split->menu()->addAction(QString(name.name).replace('&', "&&"), this, [this, name] { split(name); });
}

// The rows are in order of their facts, so the best known name is the one that stays.
void EntityView::merge()
{
    const std::vector<const Entity *> entities = selected();
    std::vector<qint64> ids(entities.size());
    std::ranges::transform(entities, ids.begin(), &Entity::id);
    emit change(storedChange(tr("Merged into %1").arg(nameOf(*entities.front())),
                             [ids](FactCurator &curator) { return curator.merge(ids); }));
}

void EntityView::split(const EntityName &name)
{
    emit change(storedChange(tr("%1 is an entity of its own").arg(name.name),
                             [id = name.id](FactCurator &curator) { return curator.split(id); }));
}

} // namespace mos
