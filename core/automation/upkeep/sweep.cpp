#include "automation/upkeep/sweep.h"

#include "layers/fabric/records/entry_queries.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/sessions/records/session_reader.h"
#include "layers/wiki/records/forgotten_text.h"
#include "layers/wiki/records/page_table.h"
#include "store/scopes.h"
#include "text/comparable.h"

namespace mos {
namespace {

using Mark = SessionTombstones::Mark;
using View = Tombstones::View;
using Target = std::function<Result<ForgetPlan>(Database &)>;

void addMessages(Database &db, ForgetPlan &plan, const Session &session, const SessionTombstones &unswept,
                 const SessionTombstones &all)
{
    if (unswept.forgottenAt(Mark::Session)) {
        plan.spans.push_back({session.header.name});
        return plan.addSession(db, session.id);
    }
    if (unswept.forgottenAt(Mark::Title) && !session.header.title.isEmpty())
        plan.partFor(db, session.id).losesTitle = true;
    for (const qint64 id : allMessageIds(db, session.id)) {
        const Message message = findMessage(db, id).value_or(Message());
        if (unswept.forgottenAt(Mark::Span, SessionTombstones::rowOf(message)))
            plan.addTurn(db, message);
        else if (unswept.coversRow(message, all))
            plan.add(db, {id});
        else
            plan.addCut(db, unswept.cutOf(message, all));
    }
}

ForgetPlan planForRecords(Database &db)
{
    ForgetPlan plan = ForgetPlan::within(db, std::nullopt);
    Tombstones unswept(db, View::Unswept);
    Tombstones all(db);
    for (const qint64 id : db.integers("SELECT id FROM sessions")) {
        const Session session = findSession(db, id).value_or(Session());
        addMessages(db, plan, session, {db, unswept, session.scopeId, session.header},
                    {db, all, session.scopeId, session.header});
    }
    for (const Fact &fact : findFacts(db, db.integers("SELECT id FROM facts"))) {
        if (isTombstoned(db, fact, unswept, all))
            plan.factIds.insert(fact.id);
    }
    return plan;
}

std::vector<Target> peopleAndTexts(Database &db)
{
    std::vector<Target> targets;
    Tombstones unswept(db, View::Unswept);
    const auto addPerson = [&](const QString &user, const QString &platform, const QString &author) {
        if (!unswept.forgottenAt(tombstoneOfSender(user + platform + author)))
            return;
        targets.emplace_back([=](Database &now) {
            Person person;
            (user.isEmpty() ? person.authors : person.users) << user + author;
            person.findRecords(now, platform);
            ForgetPlan plan = ForgetPlan::within(now, std::nullopt);
            plan.addPerson(now, person);
            return plan;
        });
    };
    for (const QString &user : db.texts("SELECT DISTINCT user FROM scopes WHERE user != ''"))
        addPerson(user, {}, {});
    for (Rows rows = db.query(
             "SELECT DISTINCT author, substr(user, 1, instr(user, ':')) FROM messages JOIN sessions s ON s.id = "
             "session_id JOIN scopes c ON c.id = scope_id WHERE role = 'user' AND author NOT NULL");
         rows.next();) {
        for (const QString &platform : QSet<QString>{QString(), rows.text(1)})
            addPerson({}, platform, comparableText(rows.text(0)));
    }
    const auto phrases = std::make_shared<const Tombstones>(db, View::Unswept);
    for (const qint64 scopeId : unswept.scopesOfPhrases()) {
        targets.emplace_back([=](Database &now) {
            ForgetPlan plan = ForgetPlan::within(
                now, scopeId == Tombstones::everyScope ? std::nullopt : std::optional(std::vector{scopeId}));
            // All that the database has is from before they were forgotten.
            plan.addMentions(now, [=](const QString &text) { return phrases->holdsPhrase(scopeId, text, 0); });
            return plan;
        });
    }
    return targets;
}

// What is left of the files once all has gone that came from something else.
struct NamedFiles
{
    explicit NamedFiles(Database &db)
    {
        Tombstones unswept(db, View::Unswept);
        forEachEntry(db, allScopeIds(db), [&](const FabricEntry &entry) {
            if (unswept.forgottenAt(tombstoneOfEntry(entry.ref())))
                requests.push_back({.scope = {}, .everywhere = true, .entry = entry.ref()});
            else if (unswept.forgottenAt(tombstoneOfText(entry)))
                othersEntries.push_back(entry.file);
        });
        for (const PageHead &page : pageHeads(db)) {
            if (wasForgottenWhole(unswept, page.file) || unswept.forgottenAt(tombstoneOfPage(page.hash)))
                requests.push_back({.scope = {}, .pageId = page.id});
        }
    }

    std::vector<ForgetRequest> requests;
    std::vector<EntryFile> othersEntries;
};

} // namespace

Result<> sweepPlans(Store &store, FabricForgetter &fabric, const std::function<Result<>(ForgetPlan &)> &carryOut)
{
    auto targets = store.read(peopleAndTexts);
    if (!targets)
        return targets.error();
    targets->insert(targets->begin(), planForRecords);
    for (const Target &target : *targets) {
        auto plan = store.read([&](Database &db) {
            auto made = target(db);
            if (made)
                made->complete(db, fabric);
            return made;
        });
        if (auto done = plan ? carryOut(*plan) : plan.error(); !done)
            return done;
    }
    const auto files = store.read([](Database &db) { return NamedFiles(db); });
    if (!files)
        return files.error();
    for (const ForgetRequest &request : files->requests) {
        auto plan = store.read([&](Database &db) { return ForgetPlan::make(db, request, fabric); });
        if (auto done = plan ? carryOut(*plan) : plan.error(); !done && done.error().code != ErrorCode::NotFound)
            return done;
    }
    return fabric.reread(files->othersEntries);
}

} // namespace mos
