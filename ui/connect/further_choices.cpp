#include "ui/connect/further_choices.h"

#include "agents/hermes/connect_wording.h"
#include "ui/common/controls.h"
#include "ui/common/label.h"
#include "ui/common/wording.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QStyle>
#include <QVBoxLayout>

namespace mos {

FurtherChoices::FurtherChoices() : m_column(new QVBoxLayout(this))
{
    m_column->setContentsMargins({});
    m_column->setSpacing(2);
}

void FurtherChoices::offer(const ConnectPlan &plan, const std::vector<ConnectPlan> &siblings)
{
    m_choices.clear();
    deleteWidgetsIn(m_column);
    // Whoever comes back to a Hermes that is connected has turned these down once.
    const bool ticked = !plan.connected;
    for (const ConnectPlan &other : siblings) {
        const bool hasHistory = other.sessions + other.facts > 0;
        add(tr("Connect “%1” too").arg(QFileInfo(other.hermesHome).fileName().replace('&', "&&")),
            wording::joined(
                {other.hermesHome,
                 hasHistory ? tr("imports %1").arg(connect_wording::history(other.sessions, other.facts)) : QString(),
                 other.replaces.isEmpty() ? QString() : tr("switches “%1” off").arg(other.replaces),
                 other.otherMemory.isEmpty() ? QString() : connect_wording::usesOtherMemory(other.otherMemory)}),
            ticked && other.otherMemory.isEmpty(), [hasHistory, home = other.hermesHome](Chosen &chosen) {
                chosen.homes << home;
                if (hasHistory)
                    chosen.histories << home;
            });
    }
    const OriginalData &original = plan.original;
    if (!original.fabric.isEmpty())
        add(tr("Carry on with the original's work &notes (its fabric)"),
            tr("%1: new entries go there too.").arg(original.fabric), ticked,
            [folder = original.fabric](Chosen &chosen) { chosen.settings[setting::fabricPath] = folder; });
    if (!original.wiki.isEmpty())
        add(tr("Carry on with the original's &wiki"),
            tr("%1: nothing is written there until you turn curation on.").arg(original.wiki) +
                (plan.wikiPages > 0 ? ' ' + connect_wording::hidesPages(plan.wikiPages) : QString()),
            ticked && plan.wikiPages == 0,
            [folder = original.wiki](Chosen &chosen) { chosen.settings[setting::wikiPath] = folder; });
    warnOfOriginal(plan);
    for (const ConnectPlan &other : siblings)
        warnOfOriginal(other);
    setVisible(m_column->count() > 0);
}

void FurtherChoices::warnOfOriginal(const ConnectPlan &plan)
{
    if (!plan.original.pluginIsOn)
        return;
    auto *advice = new Label(Label::Style::Body, connect_wording::originalPluginIsOn(plan.hermesHome));
    advice->setTone(theme::Tone::Warning);
    m_column->addWidget(advice->wrapped()->selectable());
    advice->show();
}

void FurtherChoices::add(const QString &text, const QString &note, bool ticked, std::function<void(Chosen &)> choose)
{
    auto *box = new QCheckBox(text);
    box->setChecked(ticked);
    auto *line = new Label(Label::Style::Muted, note);
    const int indent =
        style()->pixelMetric(QStyle::PM_IndicatorWidth) + style()->pixelMetric(QStyle::PM_CheckBoxLabelSpacing);
    line->setContentsMargins(indent, 0, 0, theme::gap);
    m_column->addWidget(box);
    m_column->addWidget(line->wrapped());
    box->show(); // at once, so that the dialog can measure itself
    line->show();
    m_choices.emplace_back(box, std::move(choose));
}

FurtherChoices::Chosen FurtherChoices::chosen() const
{
    Chosen chosen;
    for (const auto &[box, choose] : m_choices) {
        if (box->isChecked())
            choose(chosen);
    }
    return chosen;
}

} // namespace mos
