#pragma once

#include "agents/hermes/hermes_host.h"
#include "models/backend.h"

#include <QWidget>

class QCheckBox;
class QVBoxLayout;

namespace mos {

// What else was found beside a Hermes home, to be taken on in the same step: its profiles, and the original's folders.
class FurtherChoices : public QWidget
{
    Q_OBJECT

public:
    struct Chosen
    {
        QStringList homes;
        QStringList histories; // those of the homes that have something to import
        QHash<QString, QString> settings;
    };

    FurtherChoices();

    void offer(const ConnectPlan &plan, const std::vector<ConnectPlan> &siblings);
    [[nodiscard]] Chosen chosen() const;

private:
    void warnOfOriginal(const ConnectPlan &plan);
    void add(const QString &text, const QString &note, bool ticked, std::function<void(Chosen &)> choose);

    QVBoxLayout *m_column;
    std::vector<std::pair<QCheckBox *, std::function<void(Chosen &)>>> m_choices;
};

} // namespace mos
