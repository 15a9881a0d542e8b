#pragma once

#include "layers/sessions/browse_service.h"

#include <QWidget>

class QComboBox;
class QDateEdit;

namespace mos {

class OriginFilter;

// Agent, project, date, platform, profile and person.
class SessionFilterBar : public QWidget
{
    Q_OBJECT

public:
    explicit SessionFilterBar(QWidget *parent = nullptr);

    [[nodiscard]] SessionFilter filter() const;
    [[nodiscard]] bool isDefault() const;
    void setFacets(const SessionFacets &facets);
    void showEverything();

signals:
    void changed();

private:
    OriginFilter *m_origin;
    QComboBox *m_period;
    QComboBox *m_platform;
    QComboBox *m_profile;
    QComboBox *m_person;
    QDateEdit *m_from;
    QDateEdit *m_until;
};

} // namespace mos
