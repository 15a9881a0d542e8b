#pragma once

#include "base/names.h"
#include "store/database.h"
#include "text/patch.h"

namespace mos {

enum class ChangeState { Proposed, Applied, Undone, Rejected };
enum class ChangeReason { Page, Section, Removal, Stale, Frontmatter, Links, List, Fix, Agent };

inline const Names<ChangeState> changeStateNames = {"proposed", "applied", "undone", "rejected"};
inline const Names<ChangeReason> changeReasonNames = {"page",  "section", "removal", "stale", "frontmatter",
                                                      "links", "list",    "fix",     "agent"};

// A change to one page that automation made or proposes.
struct PageChange
{
    [[nodiscard]] QString description() const;
    // Curation proposes the same for page after page, so that these are decided as one.
    [[nodiscard]] bool comesInBulk() const
    {
        return reason == ChangeReason::Frontmatter || reason == ChangeReason::Links;
    }

    ChangeReason reason = ChangeReason::Section;
    QString file{};
    Patch patch{};
    QString origin{};
    QString key{}; // of a proposal that lasts only as long as each run makes it again
    ChangeState state = ChangeState::Proposed;
    qint64 id = 0;
    qint64 pageId = 0;
    double time = 0;
};

// What an agent writes goes with the turn that it was written in, and a clipping with the turn that it links to.
double timeOfOrigin(const QString &name, const QString &text, double writtenAt);

// Its `file` is the page's present one.
std::optional<PageChange> findPageChange(Database &db, const QString &vault, qint64 id);
// Newest first: the proposals, or else those that were made.
std::vector<PageChange> pageChanges(Database &db, const QString &vault, bool proposed, int limit);
// Those that were made, but for the lists' own.
std::vector<PageChange> changesToLog(Database &db, const QString &vault, int limit);
// In every vault, those that were made to a page that is gone, unless another has taken its name.
std::vector<PageChange> changesToLostPages(Database &db);
// Those that come in bulk count once.
qint64 countProposals(Database &db, const QString &vault);
qint64 storePageChange(Database &db, const QString &vault, const PageChange &change);
// These take the place of the proposals that have a key. One that was rejected or undone is not made again.
void renewProposals(Database &db, const QString &vault, const std::vector<PageChange> &proposals);
// In every vault. Of a rejection only the key stays. Returns whether there were any.
bool erasePageChanges(Database &db, const std::function<bool(const PageChange &)> &matches);

} // namespace mos
