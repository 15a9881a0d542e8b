#include "ui/settings/connection_check.h"

#include "ui/common/wording.h"

#include <QBoxLayout>
#include <QPushButton>

namespace mos {

ConnectionCheck::ConnectionCheck(Backend &backend, const QString &accessibleName, Result<QString> (*test)(Services &))
    : m_backend(backend), m_test(test), m_outcome(new Label(Label::Style::Body))
{
    auto *button = new QPushButton(tr("Test Connection"));
    button->setAccessibleName(accessibleName);
    connect(button, &QPushButton::clicked, this, &ConnectionCheck::start);
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 4);
    layout->setSpacing(theme::gap + 2);
    layout->addWidget(button);
    layout->addWidget(m_outcome->wrapped()->selectable(), 1);
}

void ConnectionCheck::clear()
{
    m_latest.dropPending();
    m_testing = false;
    m_outcome->clear();
}

void ConnectionCheck::start()
{
    if (std::exchange(m_testing, true))
        return;
    m_outcome->setTone(theme::Tone::Neutral);
    m_outcome->setText(tr("Testing…"));
    const auto show = m_latest.wrap([this](const Result<QString> &outcome) {
        m_testing = false;
        m_outcome->setTone(outcome ? theme::Tone::Good : theme::Tone::Bad);
        m_outcome->setText(outcome ? *outcome : wording::withLabels(outcome.error().message));
    });
    // The click may also have ended an edit. The test waits its turn behind that, but must not hold up later ones.
    m_backend.runInOrder(
        this, [](Services &) { return true; }, [this, show](bool) { m_backend.run(this, m_test, show); });
}

} // namespace mos
