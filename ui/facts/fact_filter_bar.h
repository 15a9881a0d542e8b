#pragma once

#include "layers/facts/fact_browser.h"

#include <QWidget>

class QComboBox;
class QPushButton;

namespace mos {

class Label;

// The filters over the table of facts, and how many pass.
class FactFilterBar : public QWidget
{
    Q_OBJECT

public:
    FactFilterBar();

    [[nodiscard]] FactFilter filter() const;
    void setScopes(const std::map<qint64, Scope> &scopes);
    void setCount(int count);
    void setEntity(qint64 id, const QString &name);
    // In place of an entity.
    void setProject(const std::vector<qint64> &ids, const QString &name);
    // Drops every filter but the state.
    void showOnly(FactState state);

signals:
    void changed();

private:
    QComboBox *m_state;
    QComboBox *m_category;
    QComboBox *m_trust;
    QComboBox *m_speaker;
    QComboBox *m_scope;
    QPushButton *m_entity;
    qint64 m_entityId = 0;
    std::optional<std::vector<qint64>> m_projectIds;
    Label *m_count;
};

} // namespace mos
