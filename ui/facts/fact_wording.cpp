#include "ui/facts/fact_wording.h"

#include "models/fact_table_model.h"
#include "ui/common/wording.h"

namespace mos {

QString describeOrigin(const FactDetail &detail)
{
    const Fact &fact = detail.fact;
    const Names<Origin> origins = {QObject::tr("learned from the talk"),
                                   QObject::tr("found by the chat model"),
                                   QObject::tr("stored with its tool"),
                                   QObject::tr("entered here"),
                                   QObject::tr("imported"),
                                   QObject::tr("proposed by the agent and agreed to")};
    return wording::joined({fact.saidBy == SaidBy::Unknown ? QString() : describeSpeaker(fact), origins[fact.origin],
                            fact.project, wording::day(localTime(fact.time).date()), wording::scope(detail.scope)});
}

QString describeStanding(const Fact &fact)
{
    const Names<FactState> states = {fact.isTrusted() ? QString() : QObject::tr("Not injected"),
                                     QObject::tr("Held for review"),
                                     QObject::tr("Superseded"),
                                     QObject::tr("Deleted"),
                                     QObject::tr("Archived"),
                                     QObject::tr("Merged")};
    return wording::joined({states[fact.state], fact.pinned ? QObject::tr("Pinned") : QString(),
                            fact.hidden && fact.role != FactRole::None ? QObject::tr("Hidden") : QString()});
}

theme::Tone toneOfTrust(double trust)
{
    if (trust <= Fact::trustFloor)
        return theme::Tone::Bad;
    return trust > Fact::firstTrust ? theme::Tone::Good : theme::Tone::Accent;
}

} // namespace mos
