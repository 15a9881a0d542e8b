#pragma once

#include "layers/sessions/browse_service.h"

#include <QWidget>

class QComboBox;

namespace mos {

// Chooses an agent and a project, side by side.
class OriginFilter : public QWidget
{
    Q_OBJECT

public:
    OriginFilter();

    [[nodiscard]] OriginChoice origin() const;
    // Under which the chosen project was given.
    [[nodiscard]] std::optional<QStringList> projectNames() const;
    [[nodiscard]] QString labelOfProject(const QString &given) const { return m_labels.value(given, given); }
    void setFacets(const OriginFacets &facets);
    void showEverything();

signals:
    void changed();

private:
    QComboBox *m_agent;
    QComboBox *m_project;
    QMap<QString, QString> m_labels;
};

} // namespace mos
