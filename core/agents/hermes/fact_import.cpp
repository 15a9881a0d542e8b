#include "agents/hermes/fact_import.h"

#include "layers/facts/records/entities.h"
#include "layers/facts/records/intake.h"
#include "memory/import_progress.h"
#include "store/scopes.h"
#include "store/tombstones.h"
#include "text/secrets.h"
#include "text/unicode.h"

namespace mos {
namespace {

constexpr int factsPerTransaction = 100;

void store(FactEditor &editor, Tombstones &tombstones, const Scope &scope, FactStoreFile::Entry entry,
           ImportProgress &progress)
{
    Fact &fact = entry.fact;
    if (fact.content.size() > Fact::maxContentLength) {
        progress.addProblem(QObject::tr("Fact %1 is longer than %2 characters, and was cut.")
                                .arg(entry.rowId)
                                .arg(Fact::maxContentLength));
        fact.content = safeLeft(maskSecrets(fact.content), Fact::maxContentLength).toString();
    }
    if (!checkContent(fact.content))
        return progress.addProblem(QObject::tr("Fact %1 is empty, and was left out.").arg(entry.rowId));

    const qint64 scopeId = ensureScopeId(editor.db(), scope);
    const auto wasForgotten = [&](const QString &text) {
        return tombstones.holdsPhrase(scopeId, maskSecrets(text), fact.time);
    };
    if (tombstones.forgottenAt(tombstoneOf(editor.db(), scopeId, maskSecrets(fact.content))) ||
        wasForgotten(fact.content + ' ' + fact.tags))
        return;
    fact.entities.removeIf(wasForgotten);
    for (const auto &[name, alias] : entry.aliases) {
        if (!wasForgotten(name + ' ' + alias))
            addAlias(editor.db(), scopeId, maskSecrets(name), maskSecrets(alias));
    }
    if (fact.time == 0)
        fact.time = fact.updatedAt > 0 ? fact.updatedAt : editor.now();
    ++(takeIn(editor, {scope, fact}).isNew ? progress.facts : progress.knownFacts);
}

} // namespace

Result<> importFacts(FactStoreFile &file, const Scope &scope, PassageIndex &index, RunningJob &job, QJsonObject saved,
                     const Clock &clock)
{
    const auto total = file.count();
    if (!total)
        return total.error();
    for (bool more = true; more;) {
        if (job.shouldStop())
            return interrupted();
        const auto entries = file.readAfter(saved["fact_cursor"].toInteger(-1), factsPerTransaction);
        if (!entries)
            return entries.error();
        more = entries->size() == factsPerTransaction;
        auto written = index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
            FactEditor editor(db, passages, clock());
            Tombstones tombstones(db);
            ImportProgress progress = ImportProgress::fromJson(saved);
            for (const FactStoreFile::Entry &entry : *entries)
                store(editor, tombstones, scope, entry, progress);
            progress.fraction = more ? static_cast<double>(progress.facts + progress.knownFacts) /
                                           static_cast<double>(std::max<qint64>(*total, 1))
                                     : 1;
            const qint64 cursor = entries->empty() ? saved["fact_cursor"].toInteger(-1) : entries->back().rowId;
            saved = progress.toJson();
            saved["fact_cursor"] = cursor;
            return job.saveProgress(db, saved);
        });
        if (!written)
            return written;
    }
    return {};
}

} // namespace mos
