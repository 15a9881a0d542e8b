#include "ui/sessions/session_filter_bar.h"

#include "base/clock.h"
#include "ui/common/controls.h"
#include "ui/common/origin_filter.h"
#include "ui/common/wording.h"

#include <QDateEdit>
#include <QGridLayout>

namespace mos {
namespace {

constexpr int chosenDates = -1;
constexpr int everyPlatform = 1; // the second of the fixed entries
constexpr int fixedPlatforms = 2;

QDateEdit *makeDateBox(const QString &name, QDate date)
{
    auto *box = new QDateEdit(date);
    box->setAccessibleName(name);
    box->setToolTip(name);
    box->setCalendarPopup(true);
    box->setDisplayFormat("yyyy-MM-dd");
    box->hide();
    return box;
}

QMap<QString, QString> asTheyAre(const QStringList &values)
{
    QMap<QString, QString> texts;
    for (const QString &value : values)
        texts.insert(value, value);
    return texts;
}

} // namespace

SessionFilterBar::SessionFilterBar(QWidget *parent)
    : QWidget(parent), m_origin(new OriginFilter), m_period(makeFilterBox(tr("Date"))),
      m_platform(makeFilterBox(tr("Platform"))), m_profile(makeFilterBox(tr("Profile"))),
      m_person(makeFilterBox(tr("Person"))), m_from(makeDateBox(tr("From"), QDate::currentDate().addMonths(-1))),
      m_until(makeDateBox(tr("Until"), QDate::currentDate()))
{
    m_period->addItem(tr("Any time"), 0);
    m_period->addItem(tr("Today"), 1);
    m_period->addItem(tr("Last 7 days"), 7);
    m_period->addItem(tr("Last 30 days"), 30);
    m_period->addItem(tr("Between…"), chosenDates);
    m_platform->addItems({tr("All chats"), tr("Chats and jobs")});
    m_platform->insertSeparator(fixedPlatforms);
    m_profile->addItem(tr("Any profile"));
    m_person->addItem(tr("Anyone"));
    m_person->addItem(tr("Me"), QString(""));

    auto *layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(6);
    layout->addWidget(m_origin, 0, 0, 1, 2);
    connect(m_origin, &OriginFilter::changed, this, &SessionFilterBar::changed);
    int cell = 2;
    for (QWidget *box : std::initializer_list<QWidget *>{m_period, m_platform, m_profile, m_person, m_from, m_until}) {
        layout->addWidget(box, cell / 2, cell % 2);
        ++cell;
    }
    for (QComboBox *box : {m_period, m_platform, m_profile, m_person})
        connect(box, &QComboBox::currentIndexChanged, this, &SessionFilterBar::changed);
    for (QDateEdit *box : {m_from, m_until}) {
        connect(box, &QDateEdit::dateChanged, this, &SessionFilterBar::changed);
        connect(m_period, &QComboBox::currentIndexChanged, box,
                [this, box] { box->setVisible(m_period->currentData() == chosenDates); });
    }
}

SessionFilter SessionFilterBar::filter() const
{
    SessionFilter filter{.platform = choiceIn(m_platform),
                         .automatedToo = m_platform->currentIndex() == everyPlatform,
                         .profile = choiceIn(m_profile),
                         .user = choiceIn(m_person),
                         .origin = m_origin->origin()};
    const int days = m_period->currentData().toInt();
    if (days == chosenDates) {
        filter.from = startOfDay(std::min(m_from->date(), m_until->date()));
        filter.until = startOfDay(std::max(m_from->date(), m_until->date()).addDays(1));
    } else if (days > 0) {
        filter.from = startOfDay(QDate::currentDate().addDays(1 - days));
    }
    return filter;
}

bool SessionFilterBar::isDefault() const
{
    return filter() == SessionFilter();
}

void SessionFilterBar::setFacets(const SessionFacets &facets)
{
    m_origin->setFacets(facets.origins);
    offerChoices(m_platform, asTheyAre(facets.platforms));
    offerChoices(m_profile, asTheyAre(facets.profiles));
    QMap<QString, QString> people;
    for (const Sender &sender : facets.senders)
        people.insert(sender.user, wording::joined({sender.name, sender.user}));
    offerChoices(m_person, people);
}

void SessionFilterBar::showEverything()
{
    for (QComboBox *box : {m_period, m_profile, m_person})
        box->setCurrentIndex(0);
    m_origin->showEverything();
    m_platform->setCurrentIndex(everyPlatform);
}

} // namespace mos
