#pragma once

#include "layers/sessions/records/session_reader.h"
#include "ui/common/card.h"
#include "ui/common/page.h"

class QLabel;
class QTreeWidget;

namespace mos {

// The gateway senders seen, each with "This is me".
class SendersCard : public Card
{
    Q_OBJECT

public:
    SendersCard();

    void setSenders(const std::vector<Sender> &senders);

signals:
    void change(const mos::Change &change);

private:
    QLabel *m_explanation;
    QTreeWidget *m_table;
};

} // namespace mos
