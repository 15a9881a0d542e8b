#include "ui/facts/fact_story.h"

#include "layers/sessions/records/message.h"
#include "text/unicode.h"
#include "ui/common/controls.h"
#include "ui/common/label.h"
#include "ui/common/link_line.h"
#include "ui/common/wording.h"

#include <QVBoxLayout>

#include <span>

namespace mos {
namespace {

constexpr qsizetype maxOfEach = 4;
constexpr qsizetype maxQuoteLength = 500;

struct Entry
{
    QString text;
    QString link;
    Location target;
};

std::vector<Entry> entriesOf(const FactDetail &detail)
{
    std::vector<Entry> entries;
    const auto addFact = [&](const Fact &fact, const QString &link) {
        entries.push_back({fact.content,
                           wording::joined({link.arg(fact.id), wording::day(localTime(fact.time).date())}),
                           Location::ofRecord(factSource, fact.id)});
    };
    for (const FactSource &source :
         std::span(detail.sources).last(std::min<size_t>(detail.sources.size(), maxOfEach))) {
        if (source.messageId != 0)
            entries.push_back({u'“' + source.quote + u'”',
                               wording::joined({FactStory::tr("Show the turn"), wording::moment(source.time)}),
                               Location::ofRecord(sessionSource, source.messageId)});
        else
            entries.push_back({FactStory::tr("Stored by the agent in session %1.").arg(source.session), {}, {}});
    }
    if (detail.successor && detail.fact.state == FactState::Superseded)
        addFact(*detail.successor, FactStory::tr("Replaced by fact %1"));
    if (detail.successor && detail.fact.state == FactState::Merged)
        addFact(*detail.successor, FactStory::tr("Merged into fact %1"));
    for (const Fact &older :
         std::span(detail.predecessors).last(std::min<size_t>(detail.predecessors.size(), maxOfEach)))
        addFact(older, FactStory::tr("Replaces fact %1"));
    return entries;
}

} // namespace

FactStory::FactStory() : m_column(new QVBoxLayout(this))
{
    m_column->setContentsMargins({});
    m_column->setSpacing(2);
}

void FactStory::setFact(const FactDetail &detail, const std::map<QString, PageHead> &pages)
{
    const std::vector<Entry> entries = entriesOf(detail);
    QStringList shown = {QString::number(detail.fact.id)};
    for (const Entry &entry : entries)
        shown << entry.text << entry.link;
    for (const auto &[name, page] : pages)
        shown << name << QString::number(page.id);
    if (std::exchange(m_shown, shown) == shown)
        return; // a link may have the focus
    deleteWidgetsIn(m_column);
    for (const Entry &entry : entries)
        addEntry(entry.text, entry.link, entry.target);
    if (entries.empty())
        m_column->addWidget(
            (new Label(Label::Style::Muted, tr("It does not come from a conversation that is stored here.")))
                ->wrapped());
    if (!pages.empty())
        m_column->addSpacing(theme::gap);
    for (const auto &[name, page] : pages)
        addLink(tr("Show the wiki page on %1").arg(name), Location::ofRecord(wikiSource, page.id));
}

void FactStory::addEntry(const QString &text, const QString &link, const Location &target)
{
    if (m_column->count() > 0)
        m_column->addSpacing(theme::gap);
    m_column->addWidget((new Label(Label::Style::Body, abridged(text, maxQuoteLength)))->wrapped()->selectable());
    if (!link.isEmpty())
        addLink(link, target);
}

void FactStory::addLink(const QString &link, const Location &target)
{
    auto *line = new LinkLine(link, theme::Tone::Accent);
    connect(line, &QAbstractButton::clicked, this, [this, target] { emit navigate(target); });
    m_column->addWidget(line);
}

} // namespace mos
