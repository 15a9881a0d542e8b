#pragma once

#include "api/services/learning_service.h"
#include "models/backend.h"

#include <QWidget>

class QComboBox;

namespace mos {

// Offers the chat models that the user seems to have. It is hidden while one is chosen already.
class ChatOfferBox : public QWidget
{
    Q_OBJECT

public:
    explicit ChatOfferBox(Backend &backend);

    void offerFor(const QString &hermesHome);
    [[nodiscard]] std::optional<ChatChoice> chosen() const;

signals:
    void resized();

private:
    Backend &m_backend;
    QComboBox *m_box;
    std::vector<ChatOffer> m_offers;
    LatestOnly m_latest;
};

} // namespace mos
