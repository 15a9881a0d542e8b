#include "layers/facts/records/trust.h"

#include <algorithm>
#include <cmath>

namespace mos {
namespace {

// The agent repeats what it is given, true or not, so its use says little.
constexpr double highestByUse = 0.6;
// A model's opinion alone takes no fact out of recall.
constexpr double lowestByReflection = 0.35;
constexpr double afterOwnersNo = 0.25;

TrustMove readMove(const Rows &row)
{
    return {row.integer(0), row.real(1), row.real(2), row.real(3), trustCauseNames.read(row.text(4)), row.integer(5)};
}

} // namespace

double trustAfter(double trust, TrustCause cause)
{
    switch (cause) {
    case TrustCause::Used:
        return std::max(trust, std::min(trust + 0.02, highestByUse));
    case TrustCause::Repeated:
        return std::max(trust + 0.05, Fact::firstTrust);
    case TrustCause::Confirmed:
    case TrustCause::Helpful:
        return trust + 0.05;
    case TrustCause::Corrected:
        return trust - 0.15;
    case TrustCause::Unhelpful:
        return trust - 0.1;
    case TrustCause::Contradicted:
        return std::min(trust, std::max(trust - 0.1, lowestByReflection));
    case TrustCause::OwnerHelpful:
        return std::max(trust + 0.1, Fact::firstTrust);
    case TrustCause::OwnerWrong:
        return std::min(trust - 0.1, afterOwnersNo);
    default:
        return trust;
    }
}

double tidyTrust(double trust)
{
    return std::round(std::clamp(trust, 0.0, 1.0) * 1e6) / 1e6;
}

QString describe(TrustCause cause)
{
    const Names<TrustCause> descriptions = {QObject::tr("A reply used it"),
                                            QObject::tr("The user confirmed it"),
                                            QObject::tr("The user said it again"),
                                            QObject::tr("The user corrected it"),
                                            QObject::tr("The agent marked it helpful"),
                                            QObject::tr("The agent marked it unhelpful"),
                                            QObject::tr("The agent adjusted it"),
                                            QObject::tr("You marked it helpful"),
                                            QObject::tr("You marked it wrong"),
                                            QObject::tr("You set it"),
                                            QObject::tr("A change was undone"),
                                            QObject::tr("Another fact contradicts it"),
                                            QObject::tr("A duplicate was merged into it")};
    return descriptions[cause];
}

void logTrustMove(Database &db, const TrustMove &move)
{
    db.run("INSERT INTO trust_moves (fact_id, time, before, after, cause, message_id) VALUES (?, ?, ?, ?, ?, ?)",
           move.factId, move.time, move.before, move.after, trustCauseNames[move.cause], move.messageId);
}

std::vector<TrustMove> trustMovesOf(Database &db, qint64 factId)
{
    return readAll(
        db.query(
            "SELECT fact_id, time, before, after, cause, message_id FROM trust_moves WHERE fact_id = ? ORDER BY id",
            factId),
        readMove);
}

std::vector<TrustMove> takeTrustMoves(Database &db, qint64 messageId)
{
    return readAll(db.query("DELETE FROM trust_moves WHERE message_id = ? AND message_id != 0 RETURNING fact_id, time, "
                            "before, after, cause, message_id",
                            messageId),
                   readMove);
}

} // namespace mos
