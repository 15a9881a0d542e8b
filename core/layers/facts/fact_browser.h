#pragma once

#include "base/scope.h"
#include "layers/facts/records/entities.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/facts/records/trust.h"
#include "memory/forward.h"
#include "store/history.h"

namespace mos {

struct FactDetail
{
    Fact fact;
    Scope scope{};
    std::vector<FactSource> sources{};
    std::vector<TrustMove> moves{};
    std::optional<Fact> successor{};
    std::vector<Fact> predecessors{};
};

struct ReviewItem
{
    FactDetail doubted;
    std::optional<FactDetail> rival;
};

struct ChangeSummary
{
    ChangeEntry entry;
    qint64 records = 0; // that it touched; the rest is of the first
    qint64 scopeId = 0;
    qint64 factId = 0;
    QString text{};
    QString cause{};
};

// What has happened to facts lately, the latest of each kind first.
struct FactNews
{
    struct Kind
    {
        qint64 count = 0;
        std::vector<FactDetail> latest{};
    };

    Kind learned;
    Kind replaced;
    Kind doubted;
};

// Reading facts with all that is known of them. With no scope, it is the owner at the window, who sees every scope.
class FactBrowser
{
public:
    struct Parts
    {
        Store &store;
        FactStore &facts;
    };

    using Viewer = std::optional<Scope>;

    explicit FactBrowser(const Parts &parts) : m_parts(parts) {}

    Result<std::vector<qint64>> ids(const FactFilter &filter);
    Result<std::vector<Fact>> facts(const std::vector<qint64> &ids);
    Result<FactDetail> detail(qint64 id, const Viewer &viewer = {});
    // Current and trusted facts of those projects, 0 standing for the person: the hidden ones, then the latest.
    Result<std::vector<Fact>> about(const Scope &scope, const std::vector<qint64> &projectIds, int limit);
    // The scopes that have facts, by id.
    Result<std::map<qint64, Scope>> scopes();
    Result<std::vector<Entity>> entities(const QString &typed, int limit, const Viewer &viewer,
                                         const std::vector<qint64> &alsoIds = {});

    Result<std::vector<ReviewItem>> review(int limit, const Viewer &viewer = {});
    Result<qint64> countForReview();
    Result<FactNews> news(double since, int limit);
    // Newest first.
    Result<std::vector<ChangeSummary>> changes(int limit, const Viewer &viewer = {});
    Result<ChangeSummary> change(qint64 id, const Viewer &viewer);

private:
    Parts m_parts;
};

} // namespace mos
