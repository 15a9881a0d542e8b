#include "ui/connect/chat_offer_box.h"

#include "ui/common/controls.h"
#include "ui/common/label.h"

#include <QComboBox>
#include <QGridLayout>
#include <QUrl>

namespace mos {

ChatOfferBox::ChatOfferBox(Backend &backend) : m_backend(backend), m_box(makeFilterBox(tr("Learn facts")))
{
    auto *label = new Label(Label::Style::Body, tr("&Learn facts:"));
    label->setBuddy(m_box);
    auto *note = new Label(Label::Style::Muted,
                           tr("A chat model is sent new turns, within a daily budget. Settings has more providers."));
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(label, 0, 0);
    layout->addWidget(m_box, 0, 1);
    layout->addWidget(note->wrapped(), 1, 0, 1, 2);
    layout->setColumnStretch(1, 1);
    hide();
}

void ChatOfferBox::offerFor(const QString &hermesHome)
{
    m_box->clear();
    m_backend.run(
        this,
        [hermesHome](Services &services) {
            return ChatChoice::from(services.settings()).isNone()
                       ? std::optional(services.learning().offers({{"hermes", hermesHome}}))
                       : std::nullopt;
        },
        m_latest.wrap([this](const std::optional<std::vector<ChatOffer>> &offers) {
            m_offers = offers.value_or(std::vector<ChatOffer>());
            m_box->clear();
            m_box->addItem(tr("By rules only; nothing leaves this machine"));
            for (const auto &[id, choice] : m_offers) {
                const QString text =
                    id == u"hermes" ? tr("With Hermes's model, %1 at %2").arg(choice.model, QUrl(choice.url).host())
                                    : tr("With %1 in your Ollama").arg(choice.model);
                m_box->addItem(choice.mayCharge() ? tr("%1 (may charge)").arg(text) : text);
            }
            setVisible(offers.has_value());
            emit resized();
        }));
}

std::optional<ChatChoice> ChatOfferBox::chosen() const
{
    return m_box->currentIndex() > 0 ? std::optional(m_offers[static_cast<size_t>(m_box->currentIndex() - 1)].choice)
                                     : std::nullopt;
}

} // namespace mos
