#pragma once

#include "base/names.h"
#include "search/source.h"

#include <QStringList>

namespace mos {

inline const Source factSource = declareSource(0, "facts", {.isAtomic = true, .ids = RecallPolicy::Ids::Facts});

// Held: doubtful enough to stay out of recall until the owner has looked at it.
// Archived: searched, but not injected. Merged: its successor says the same.
enum class FactState { Current, Held, Superseded, Deleted, Archived, Merged };
// Why a fact is in the review inbox. An inference is the agent's word against the user's, and a suggestion may not be
// lasting. A deleted suggestion was only not wanted as a fact, so its turn can still be recalled.
enum class Doubt { None, Conflict, Inference, Unsure, Suggestion };
enum class SaidBy { Unknown, User, Agent };
// A proposal is the assistant's, and the user agreed to it.
enum class Origin { Rules, Model, Tool, Window, Import, Proposal };
// What its content makes it in the profile.
enum class FactRole { None, Rule, Vital };

inline const Names<FactState> factStateNames = {"current", "held", "superseded", "deleted", "archived", "merged"};
inline const Names<Doubt> doubtNames = {"", "conflict", "inference", "unsure", "suggestion"};
inline const Names<SaidBy> saidByNames = {"unknown", "user", "agent"};
inline const Names<Origin> originNames = {"rules", "model", "tool", "window", "import", "proposal"};
inline const Names<FactRole> factRoleNames = {"", "rule", "vital"};

namespace category {
inline const QString userPreference = QStringLiteral("user_pref");
inline const QString project = QStringLiteral("project");
inline const QString tool = QStringLiteral("tool");
inline const QString general = QStringLiteral("general");
inline const QStringList all = {userPreference, project, tool, general};
} // namespace category

struct Fact
{
    static constexpr qsizetype maxContentLength = 8000;
    static constexpr double firstTrust = 0.5;
    // A fact that has fallen this far, as by being marked wrong twice, is not injected.
    static constexpr double trustFloor = 0.3;

    [[nodiscard]] bool isTrusted() const { return trust > trustFloor; }
    [[nodiscard]] bool isSettled() const { return state == FactState::Current && isTrusted() && doubt == Doubt::None; }
    [[nodiscard]] bool wasExtracted() const
    {
        return origin == Origin::Rules || origin == Origin::Model || origin == Origin::Proposal;
    }
    [[nodiscard]] bool mayBeBy(const QString &name) const
    {
        return author == name || author.isEmpty() || name.isEmpty();
    }
    // Pinning puts it in the profile and takes it out of the archive. Unpinning takes it out of the profile.
    void pin(bool on)
    {
        hidden = !on && (pinned || hidden);
        pinned = on;
        state = on && state == FactState::Archived ? FactState::Current : state;
    }
    void hide(bool on)
    {
        hidden = on;
        pinned = pinned && !on;
    }
    [[nodiscard]] bool isLive() const { return state == FactState::Current || state == FactState::Held; }

    qint64 id = 0;
    qint64 scopeId = 0;
    FactState state = FactState::Current;
    QString content{};
    QString category = category::general;
    QString tags{}; // comma-separated
    QStringList entities{};
    double trust = firstTrust;
    qint64 retrievals = 0;
    qint64 helpful = 0;
    SaidBy saidBy = SaidBy::Unknown;
    QString author{};
    Origin origin = Origin::Tool;
    double time = 0;
    double updatedAt = 0;
    double rewordedAt = 0;
    qint64 successorId = 0;
    Doubt doubt = Doubt::None;
    qint64 rivalId = 0;
    bool pinned = false; // upkeep leaves it alone
    double usedAt = 0;   // when it was last injected, or else came here
    QString project{};   // its label; empty for the person's own. Setting it moves the fact
    qint64 projectId = 0;
    bool hidden = false; // from the profile
    FactRole role = FactRole::None;
};

// Where a fact was said.
struct FactSource
{
    qint64 messageId = 0; // 0 if the agent added it with its tool
    QString session{};
    double time = 0;
    QString quote{};
};

} // namespace mos
