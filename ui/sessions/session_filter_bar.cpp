#include "ui/sessions/session_filter_bar.h"

#include "base/clock.h"
#include "ui/common/controls.h"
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

// Entries that stay are left where they are, so that an open list does not change under the pointer.
void offer(QComboBox *box, QMap<QString, QString> textByValue)
{
    for (int index = box->count() - 1; index >= 0; --index) {
        const QString value = box->itemData(index).toString();
        if (textByValue.contains(value)) {
            box->setItemText(index, textByValue.take(value));
        } else if (!value.isEmpty()) {
            if (index == box->currentIndex())
                box->setCurrentIndex(0);
            box->removeItem(index);
        }
    }
    for (auto entry = textByValue.cbegin(); entry != textByValue.cend(); ++entry)
        box->addItem(entry.value(), entry.key());
}

QMap<QString, QString> asTheyAre(const QStringList &values)
{
    QMap<QString, QString> texts;
    for (const QString &value : values)
        texts.insert(value, value);
    return texts;
}

std::optional<QString> chosenIn(const QComboBox *box)
{
    return box->currentData().isValid() ? std::optional(box->currentData().toString()) : std::nullopt;
}

} // namespace

SessionFilterBar::SessionFilterBar(QWidget *parent)
    : QWidget(parent), m_period(makeFilterBox(tr("Date"))), m_platform(makeFilterBox(tr("Platform"))),
      m_profile(makeFilterBox(tr("Profile"))), m_person(makeFilterBox(tr("Person"))),
      m_from(makeDateBox(tr("From"), QDate::currentDate().addMonths(-1))),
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
    int cell = 0;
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
    SessionFilter filter{.platform = chosenIn(m_platform),
                         .automatedToo = m_platform->currentIndex() == everyPlatform,
                         .profile = chosenIn(m_profile),
                         .user = chosenIn(m_person)};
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
    offer(m_platform, asTheyAre(facets.platforms));
    offer(m_profile, asTheyAre(facets.profiles));
    QMap<QString, QString> people;
    for (const Sender &sender : facets.senders)
        people.insert(sender.user, wording::joined({sender.name, sender.user}));
    offer(m_person, people);
}

void SessionFilterBar::showEverything()
{
    for (QComboBox *box : {m_period, m_profile, m_person})
        box->setCurrentIndex(0);
    m_platform->setCurrentIndex(everyPlatform);
}

} // namespace mos
