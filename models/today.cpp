#include "models/today.h"

#include "api/services/steering_service.h"
#include "layers/facts/fact_browser.h"
#include "recall/trace_log.h"

namespace mos {
namespace {

constexpr int maxTracesRead = 30;

bool wasKeptSince(const FactDetail &detail, double time)
{
    return std::ranges::any_of(detail.moves, [&](const TrustMove &move) {
        return move.cause == TrustCause::OwnerHelpful && move.time >= time && move.after <= detail.fact.trust;
    });
}

Today::Section usedSince(Services &services, double time, int limit)
{
    Today::Section used;
    std::set<qint64> seen;
    for (const TraceSummary &summary :
         services.traces().page(0, maxTracesRead, {.outcome = Outcome::Injected}).valueOr({})) {
        if (summary.time < time)
            break;
        const auto trace = std::make_shared<const Trace>(services.traces().find(summary.id).valueOr({}));
        const auto lessons = services.steering().lessonsAbout(*trace).valueOr({});
        for (size_t place = 0; place < trace->candidates.size(); ++place) {
            const Candidate &candidate = trace->candidates[place];
            const auto lesson = lessons.find(place);
            const bool isFixed = lesson != lessons.end() && !lesson->second.includes();
            if (!candidate.injected() || isFixed || !seen.insert(candidate.passageId).second || ++used.count > limit)
                continue;
            const auto fact = services.factBrowser().detail(factIdOf(candidate.source, candidate.recordId));
            used.latest.push_back({{candidate.source, candidate.recordId, candidate.text},
                                   QObject::tr("for “%1”").arg(trace->prompt.left(200).simplified()),
                                   fact ? wasKeptSince(*fact, time) : lesson != lessons.end(),
                                   0,
                                   candidate.passageId,
                                   trace,
                                   trace->scope});
        }
    }
    return used;
}

} // namespace

Today Today::since(Services &services, double time, int limit)
{
    const FactNews news = services.factBrowser().news(time, limit).valueOr({});
    auto scopes = services.factBrowser().scopes().valueOr({});
    const auto itemOf = [&](const FactDetail &detail) {
        return Item{.record = {factSource, detail.fact.id, detail.fact.content},
                    .note = detail.fact.project,
                    .isKept = wasKeptSince(detail, time),
                    .scope = scopes[detail.fact.scopeId]};
    };
    Today today{
        {{{news.learned.count}, usedSince(services, time, limit), {news.replaced.count}, {news.doubted.count}}}};
    for (const FactDetail &detail : news.learned.latest)
        today.sections[Learned].latest.push_back(itemOf(detail));
    for (const FactDetail &detail : news.doubted.latest) {
        Item &item = today.sections[Doubted].latest.emplace_back(itemOf(detail));
        item.isKept = false;
        if (const auto rival = services.factBrowser().detail(detail.fact.rivalId))
            item.note = QObject::tr("against “%1”").arg(rival->fact.content.left(200).simplified());
    }
    for (const FactDetail &older : news.replaced.latest) {
        if (const auto newer = services.factBrowser().detail(older.fact.successorId)) {
            Item &item = today.sections[Replaced].latest.emplace_back(itemOf(*newer));
            item.note = QObject::tr("in place of “%1”").arg(older.fact.content.left(200).simplified());
            item.otherId = older.fact.id;
        }
    }
    return today;
}

} // namespace mos
