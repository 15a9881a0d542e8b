#pragma once

#include "automation/curation/curation_run.h"
#include "automation/curation/curator.h"
#include "automation/curation/lint.h"
#include "base/file_status.h"
#include "base/scope.h"
#include "memory/forward.h"

namespace mos {

struct CurationState
{
    Curator::Status status;
    bool hasModel = false;
    qint64 proposals = 0;
    std::vector<FileProblem> unread{};
};

// What an agent asks to have in a page.
struct PageWrite
{
    QString page;
    QString text;
    QString heading{};
    QString replaces{};
    QString type{};
};

// Curation as the owner and agents meet it.
class CurationService
{
public:
    struct Parts
    {
        CoreEvents &events;
        Settings &settings;
        Store &store;
        VaultScanner &wiki;
        Curator &curator;
    };

    explicit CurationService(const Parts &parts) : m_parts(parts) {}

    // Made or proposed, by the rules for all automation.
    Result<PageChange> write(const Scope &scope, const QString &session, PageWrite asked);

    // The rest is for the owner.
    Result<CurationState> state();
    // What turning it on would do first.
    Result<CurationPreview> preview();
    // Adds a quote from a session to a page, which is made if need be. Returns the change.
    Result<PageChange> clip(const Scope &scope, const QString &session, const QString &page, const QString &markdown);
    Result<qint64> countProposals();
    Result<std::vector<PageChange>> changes(bool proposed, int limit);
    QString diffOf(const PageChange &change);
    Result<> setState(qint64 id, ChangeState state);

    Result<std::vector<LintProblem>> lint();
    // The change that its fix would be.
    Result<PageChange> planFix(const LintProblem &problem);
    // Returns the change's id.
    Result<qint64> fix(const LintProblem &problem);

    // Copies a text into raw/, under a name that is free, and returns that.
    Result<QString> addSource(const QString &path);
    static bool looksLikeSource(const QString &path);

private:
    Parts m_parts;
};

} // namespace mos
