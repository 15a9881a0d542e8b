#pragma once

#include "layers/facts/records/entities.h"
#include "layers/wiki/records/page.h"
#include "ui/common/page.h"

class QPushButton;
class QTreeWidget;

namespace mos {

class Label;

// The entities with their names, to merge and split.
class EntityView : public QWidget
{
    Q_OBJECT

public:
    explicit EntityView(Backend &backend);

    void load(const QString &typed);

signals:
    void change(const mos::Change &change);
    void navigate(const mos::Location &location);
    void factsWanted(qint64 entityId, const QString &name);

private:
    void show(const std::vector<Entity> &entities, const std::map<qint64, Scope> &scopes);
    void showButtons();
    [[nodiscard]] std::vector<const Entity *> selected() const;
    [[nodiscard]] const PageHead *selectedPage() const;
    void merge();
    void split(const EntityName &name);

    Backend &m_backend;
    QTreeWidget *m_tree;
    Label *m_note;
    QPushButton *m_showFacts;
    QPushButton *m_showPage;
    QPushButton *m_merge;
    QPushButton *m_split;
    std::vector<Entity> m_entities;      // in step with the rows
    std::map<QString, PageHead> m_pages; // by any of their names
    LatestOnly m_latest;
};

} // namespace mos
