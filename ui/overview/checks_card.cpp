#include "ui/overview/checks_card.h"

#include "api/services/doctor_service.h"
#include "ui/common/controls.h"
#include "ui/common/icons.h"
#include "ui/common/label.h"
#include "ui/common/wording.h"

#include <QAction>
#include <QGridLayout>
#include <QToolButton>
#include <QVBoxLayout>

namespace mos {

namespace {

QWidget *makeTable(const std::vector<Checkup> &checkups)
{
    const Names<Checkup::Outcome> outcomes = {ChecksCard::tr("Passed"), ChecksCard::tr("Warning"),
                                              ChecksCard::tr("Failed")};
    constexpr std::array tones = {theme::Tone::Good, theme::Tone::Warning, theme::Tone::Bad};
    auto *table = new QWidget;
    auto *grid = new QGridLayout(table);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(theme::pageMargin);
    grid->setColumnStretch(2, 1);
    for (int row = 0; const Checkup &each : checkups) {
        auto *outcome = new Label(Label::Style::Body, outcomes[each.outcome]);
        outcome->setTone(tones.at(static_cast<size_t>(each.outcome)));
        outcome->setAccessibleName(each.title);
        grid->addWidget(outcome, row, 0, Qt::AlignTop);
        grid->addWidget(new Label(Label::Style::Body, each.title), row, 1, Qt::AlignTop);
        grid->addWidget((new Label(Label::Style::Muted, wording::withLabels(each.detail + ' ' + each.remedy).trimmed()))
                            ->wrapped()
                            ->selectable(),
                        row++, 2);
    }
    return table;
}

} // namespace

ChecksCard::ChecksCard(Backend &backend) : m_run(new QAction(tr("Run Checks"), this))
{
    auto *close = new QAction(iconFor(Glyph::Close), tr("Close the checks"), this);
    auto *heading = new QHBoxLayout;
    heading->addWidget(new Label(Label::Style::Heading, tr("Checks")), 1);
    heading->addWidget(makeIconButton(close));
    column()->addLayout(heading);
    hide();

    connect(close, &QAction::triggered, this, &QWidget::hide);
    connect(m_run, &QAction::triggered, this, [this, &backend] {
        m_run->setEnabled(false);
        present(new Label(Label::Style::Muted, tr("Reading the whole database, and trying each part…")));
        backend.run(
            this, [](Services &services) { return services.doctor().examine(); },
            [this](const std::vector<Checkup> &checkups) {
                m_run->setEnabled(true);
                present(makeTable(checkups));
            });
    });
}

void ChecksCard::present(QWidget *content)
{
    delete std::exchange(m_content, content);
    column()->addWidget(content);
    show();
}

} // namespace mos
