#include "ui/overview/today_card.h"

#include "layers/facts/fact_curator.h"
#include "ui/common/controls.h"
#include "ui/common/fact_dialog.h"
#include "ui/common/label.h"
#include "ui/common/link_line.h"
#include "ui/common/stored_change.h"
#include "ui/traces/lesson_changes.h"

#include "ui/common/wording.h"
#include <QGridLayout>
#include <QMenu>

namespace mos {
namespace {

constexpr int fewOfEach = 2;
constexpr int manyOfEach = 15;

} // namespace

TodayCard::TodayCard(Backend &backend)
    : Card(tr("Today")), m_backend(backend), m_grid(new QGridLayout), m_limit(fewOfEach)
{
    m_grid->setHorizontalSpacing(theme::gap);
    m_grid->setVerticalSpacing(2);
    m_grid->setColumnStretch(1, 3);
    m_grid->setColumnStretch(2, 2);
    column()->addLayout(m_grid);
    connect(backend.events(), &CoreEvents::forgotten, this, &TodayCard::load); // even while it is hidden
}

void TodayCard::load()
{
    m_backend.runInOrder(
        this,
        [limit = m_limit](Services &services) {
            return Today::since(services, startOfDay(QDate::currentDate()), limit);
        },
        m_latest.wrap([this](const Today &today) { showToday(today); }));
}

void TodayCard::showToday(const Today &today)
{
    QStringList shown;
    for (const Today::Section &section : today.sections) {
        shown << QString::number(section.count);
        for (const Today::Item &item : section.latest)
            shown << item.record.text << item.note << QString::number(int(item.isKept));
    }
    if (std::exchange(m_shown, shown) == shown)
        return; // a button may have the focus
    deleteWidgetsIn(m_grid);
    m_rows = 0;
    const QStringList names = {tr("Learned"), tr("Used"), tr("Replaced"), tr("Doubted")};
    constexpr std::array tones = {theme::Tone::Good, theme::Tone::Accent, theme::Tone::Neutral, theme::Tone::Warning};
    bool hasMore = false;
    for (const Today::Kind kind : {Today::Learned, Today::Used, Today::Replaced, Today::Doubted}) {
        const Today::Section &section = today.sections.at(kind);
        if (section.latest.empty())
            continue;
        auto *name = new Label(Label::Style::Body, QString("%1 (%L2)").arg(names[kind]).arg(section.count));
        name->setTone(tones.at(kind));
        m_grid->addWidget(name, m_rows, 0);
        for (const Today::Item &item : section.latest)
            addRow(kind, item);
        hasMore = hasMore || section.count > fewOfEach;
    }
    if (m_rows == 0) {
        m_grid->addWidget(new Label(Label::Style::Muted, tr("Nothing has been learned or used yet today.")), 0, 0, 1,
                          -1);
    } else if (hasMore) {
        auto *more = new LinkLine(m_limit == fewOfEach ? tr("Show more") : tr("Show fewer"), theme::Tone::Accent);
        m_grid->addWidget(more, m_rows, 1);
        connect(more, &LinkLine::clicked, this, [this] {
            m_limit = m_limit == fewOfEach ? manyOfEach : fewOfEach;
            load();
        });
    }
}

void TodayCard::addRow(Today::Kind kind, const Today::Item &item)
{
    const QString text = item.record.text.left(300).simplified();
    auto *keepButton = new QToolButton;
    keepButton->setText(item.isKept ? tr("Kept") : tr("Keep"));
    keepButton->setAccessibleName(tr("Keep: %1").arg(text));
    keepButton->setEnabled(!item.isKept);
    auto *fixButton = new QToolButton;
    fixButton->setText(tr("Fix…"));
    fixButton->setAccessibleName(tr("Fix: %1").arg(text));
    connect(keepButton, &QToolButton::clicked, this, [this, kind, item] { keep(kind, item); });
    connect(fixButton, &QToolButton::clicked, this,
            [=, this] { offerFixes(kind, item, fixButton->mapToGlobal(fixButton->rect().bottomLeft())); });
    m_grid->addWidget((new Label(Label::Style::Body, text))->elided(), m_rows, 1);
    m_grid->addWidget(
        (new Label(Label::Style::Muted, wording::joined({wording::scope(item.scope), item.note})))->elided(), m_rows,
        2);
    m_grid->addWidget(keepButton, m_rows, 3);
    m_grid->addWidget(fixButton, m_rows++, 4);
}

void TodayCard::keep(Today::Kind kind, const Today::Item &item)
{
    const RecordText record = item.record;
    if (factIdOf(record.source, record.recordId) == 0)
        return emit change(teaching(*item.trace, record, Lesson::Kind::Wanted));
    emit change(storedChange(tr("Kept it"), [kind, record](FactCurator &curator) {
        return kind == Today::Doubted ? curator.decide(record.recordId, ReviewDecision::Accept)
                                      : curator.rate(record, true);
    }));
}

void TodayCard::offerFixes(Today::Kind kind, const Today::Item &item, QPoint position)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const RecordText record = item.record;
    const qint64 id = record.recordId;
    const auto offer = [&](const QString &text, const Change &made) {
        menu->addAction(text, this, [this, made] { emit change(made); });
    };
    if (kind == Today::Used) {
        offer(tr("&Irrelevant There"), teaching(*item.trace, record, Lesson::Kind::Irrelevant));
        offer(tr("&Wrong"), teaching(*item.trace, record, Lesson::Kind::Wrong));
        offer(tr("&Outdated"), teaching(*item.trace, record, Lesson::Kind::Outdated));
    } else {
        menu->addAction(iconFor(Glyph::Edit), tr("&Edit…"), this, [this, record] {
            askForFact(
                this, tr("Edit Fact %1").arg(record.recordId), record.text, [this, record](const QString &content) {
                    emit change(storedChange(tr("Corrected it"),
                                             [=](FactCurator &curator) { return curator.correct(record, content); }));
                });
        });
    }
    if (kind == Today::Learned) {
        offer(tr("&Delete"), changeToFacts(tr("Deleted the fact"), {id}, ChangeKind::Deleted,
                                           [](Fact &fact) { fact.state = FactState::Deleted; }));
    } else if (kind == Today::Replaced) {
        const auto bringBack = [older = item.otherId](bool keepsNewer) {
            return [older, keepsNewer](Fact &fact) {
                fact.state = fact.id == older || keepsNewer ? FactState::Current : FactState::Deleted;
                fact.successorId = fact.id == older ? 0 : fact.successorId;
            };
        };
        offer(tr("&Bring the Old One Back Instead"), changeToFacts(tr("Brought the old fact back"), {item.otherId, id},
                                                                   ChangeKind::Restored, bringBack(false)));
        offer(tr("&Keep Both"), changeToFacts(tr("Kept both"), {item.otherId}, ChangeKind::Restored, bringBack(true)));
    } else if (kind == Today::Doubted) {
        const auto deciding = [id](ReviewDecision decision) {
            return [id, decision](FactCurator &curator) { return curator.decide(id, decision); };
        };
        offer(tr("&Keep Both"), storedChange(tr("Kept both"), deciding(ReviewDecision::KeepBoth)));
        offer(tr("&Reject"), storedChange(tr("Rejected it"), deciding(ReviewDecision::Reject)));
    }
    menu->addSeparator();
    const Location place =
        item.trace ? Location{PageId::Traces, item.trace->id, item.passageId} : Location{PageId::Facts, id};
    menu->addAction(item.trace ? tr("&Show the Trace") : tr("&Show the Fact"), this,
                    [this, place] { emit navigate(place); });
    menu->popup(position);
}

} // namespace mos
