#include "automation/curation/source_reader.h"

#include "automation/curation/forgotten_copies.h"
#include "automation/curation/wiki_agent.h"
#include "layers/wiki/records/page_table.h"
#include "providers/chat_usage.h"

namespace mos {

namespace {

constexpr int maxTries = 2;

struct IngestState
{
    IngestState(Database &db, const Vault &vault, const QStringList &profiles)
        : readings(db, vault.root()), schema(Schema::load(db)), pages(pageHeads(db)), forgettings(countForgettings(db))
    {
        sources = rawSources(db, vault);
        std::ranges::move(sessionSources(db, feedingScopeIds(db, profiles)), std::back_inserter(sources));
    }

    ExtractionCache readings;
    Schema schema;
    std::vector<PageHead> pages;
    qint64 forgettings;
    std::vector<WikiSource> sources;
};

// A piece that the model can make nothing of is an answer too, so that it is not paid for again.
Result<ExtractionCache::CachedExtraction> readPiece(VaultWriter &writer, ChatModel &model, int budget,
                                                    const IngestState &state, const QString &origin,
                                                    const QString &piece, const CancellationToken &cancellation)
{
    QStringList titles = state.readings.titlesFrom(origin) + titlesNear(piece, state.pages);
    titles.removeDuplicates();
    QString error;
    for (int tries = 0; tries < maxTries; ++tries) {
        const auto used = writer.store().read([&](Database &db) { return chatUsageOn(db, writer.now()).tokens; });
        const auto request =
            used ? withinBudget(requestForPages(origin, piece, state.schema, titles), model.choice(), *used, budget)
                 : used.error();
        const auto reply =
            request ? askAndCount(writer.store(), model, *request, writer.now(), cancellation) : request.error();
        const auto pages = reply ? pagesInReply(reply->text, piece, state.schema) : reply.error();
        if (pages)
            return ExtractionCache::CachedExtraction{*pages, {}, model.choice().name()};
        if (pages.error().code != ErrorCode::InvalidInput)
            return pages.error();
        error = pages.error().message;
    }
    return ExtractionCache::CachedExtraction{{}, error, model.choice().name()};
}

} // namespace

Result<> readSources(VaultWriter &writer, const Settings &settings, const QStringList &profiles, std::mutex &pause,
                     const CancellationToken &cancellation)
{
    const ChatChoice choice = ChatChoice::from(settings);
    if (choice.isNone() || !choice.check())
        return {};
    Store &store = writer.store();
    std::unique_lock lock(pause);
    auto state = store.read([&](Database &db) { return IngestState(db, writer.vault(), profiles); });
    Result<> done =
        state ? store.write(Priority::Bulk, [&](Database &db) { state->readings.reconcile(db, state->sources, false); })
              : state.error();
    if (!done)
        return done;

    ChatModel model(choice);
    for (const WikiSource &source : state->sources) {
        for (const QString &piece :
             source.isCited && !state->readings.hasAny(source.origin) ? QStringList() : source.pieces) {
            const ExtractionCache::CachedExtraction *known = state->readings.find(source.origin, piece);
            if (known && (known->error.isEmpty() || known->model == choice.name()))
                continue;
            lock.unlock();
            const auto reading = readPiece(writer, model, settings.integer(setting::dailyTokens), *state, source.origin,
                                           piece, cancellation);
            if (!reading)
                return reading.error();
            lock.lock();
            done = store.write(Priority::Bulk, [&](Database &db) -> Result<> {
                if (countForgettings(db) != state->forgettings || ChatChoice::from(settings) != choice)
                    return interrupted(); // the answer may be tainted
                state->readings.store(db, source.origin, piece, *reading);
                return {};
            });
            if (!done)
                return done;
            for (const auto &page : reading->pages)
                state->pages.push_back({.file = "new.md", .title = page.toObject()["title"].toString()});
        }
    }
    return {};
}

std::vector<FileProblem> unreadSources(Database &db, const Vault &vault)
{
    std::vector<FileProblem> unread;
    const QStringList files = vault.rawFiles();
    for (const QString &file : files) {
        if (const auto text = vault.fileAt(vault.path(file)) ? Result(QString()) : readSourceFile(vault.path(file));
            !text)
            unread.push_back({file, text.error().message});
    }
    for (Rows rows =
             db.query("SELECT origin, max(error) FROM wiki_readings WHERE vault = ? AND error != '' GROUP BY origin",
                      vault.root());
         rows.next();) {
        if (!rows.text(0).startsWith(rawFolder) || files.contains(rows.text(0)))
            unread.push_back({rows.text(0), rows.text(1)});
    }
    return unread;
}

} // namespace mos
