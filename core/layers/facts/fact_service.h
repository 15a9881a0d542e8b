#pragma once

#include "base/scope.h"
#include "layers/facts/records/fact_queries.h"
#include "memory/forward.h"

namespace mos {

struct FactUpdate
{
    std::optional<QString> content{};
    std::optional<QString> category{};
    std::optional<QString> tags{};
    double trustDelta = 0;
};

struct FactQuery
{
    Scope scope;
    QString category{};
    double minTrust = 0;
    int limit = 10;
};

// What an agent does with facts, always within its scope. A fact behind a wall is not found.
class FactService
{
public:
    struct Parts
    {
        const Clock &clock;
        const Indexes &indexes;
        FactStore &facts;
    };

    explicit FactService(const Parts &parts) : m_parts(parts) {}

    // Adding what is there already gives that fact's id.
    Result<qint64> add(const Scope &scope, const QString &session, Fact fact);
    Result<> update(const Scope &scope, qint64 id, const FactUpdate &update);
    Result<> remove(const Scope &scope, qint64 id);
    // Returns the fact as it was and as it is.
    Result<std::pair<Fact, Fact>> rate(const Scope &scope, qint64 id, bool helpful);

    Result<std::vector<ScoredFact>> search(const FactQuery &query, const QString &text);
    Result<std::vector<ScoredFact>> about(const FactQuery &query, const QStringList &entities);
    Result<std::vector<ScoredFact>> around(const FactQuery &query, const QString &entity);
    Result<std::vector<Contradiction>> contradictions(const FactQuery &query);
    // The most trusted first.
    Result<std::vector<Fact>> list(const FactQuery &query);

private:
    Parts m_parts;
};

} // namespace mos
