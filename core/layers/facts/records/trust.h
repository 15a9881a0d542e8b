#pragma once

#include "layers/facts/records/fact.h"
#include "store/database.h"

namespace mos {

enum class TrustCause {
    Used,      // the reply drew on it
    Confirmed, // the user agreed with such a reply
    Repeated,  // the user said it again
    Corrected,
    Helpful, // these three are the agent's tool calls
    Unhelpful,
    Adjusted,
    OwnerHelpful,
    OwnerWrong,
    OwnerSet,
    Undone,
    Contradicted,
    Merged,
};

inline const Names<TrustCause> trustCauseNames = {
    "used",          "confirmed",   "repeated",  "corrected", "helpful",      "unhelpful", "adjusted",
    "owner_helpful", "owner_wrong", "owner_set", "undone",    "contradicted", "merged"};

struct TrustMove
{
    qint64 factId = 0;
    double time = 0;
    double before = 0;
    double after = 0;
    TrustCause cause = TrustCause::Used;
    qint64 messageId = 0;
};

// For the causes that have a step of their own.
double trustAfter(double trust, TrustCause cause);
// From 0 to 1, and free of the rounding errors that would decide which side of the floor it is on.
double tidyTrust(double trust);
// How trust scales a fact's score: 1 for a new fact.
inline double trustWeight(double trust)
{
    return 1 + trust - Fact::firstTrust;
}
QString describe(TrustCause cause);

void logTrustMove(Database &db, const TrustMove &move);
// Oldest first.
std::vector<TrustMove> trustMovesOf(Database &db, qint64 factId);
// Removes the moves that a message caused from the log, and returns them.
std::vector<TrustMove> takeTrustMoves(Database &db, qint64 messageId);

} // namespace mos
