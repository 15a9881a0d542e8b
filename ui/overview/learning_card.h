#pragma once

#include "api/services/learning_service.h"
#include "ui/common/card.h"
#include "ui/common/page.h"

class QPushButton;

namespace mos {

class Label;
class Meter;

// How facts are being learned, and what that costs today.
class LearningCard : public Card
{
    Q_OBJECT

public:
    explicit LearningCard(Backend &backend);

    void setStatus(const Status &status);

signals:
    void navigate(const mos::Location &location);
    void failed(const QString &message);

private:
    void askAboutHistory();
    void run(Result<> (LearningService::*method)());

    Backend &m_backend;
    Label *m_mode;
    Label *m_detail;
    Label *m_tally;
    Meter *m_meter;
    QPushButton *m_review;
    QPushButton *m_history;
    QPushButton *m_settings;
    bool m_readsHistory = false;
};

} // namespace mos
