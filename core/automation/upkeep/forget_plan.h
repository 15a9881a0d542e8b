#pragma once

#include "automation/curation/curator.h"
#include "automation/upkeep/person.h"
#include "layers/fabric/fabric_forgetter.h"
#include "layers/facts/records/fact.h"
#include "layers/sessions/records/session_editor.h"
#include "memory/layer_registry.h"
#include "memory/trace.h"
#include "recall/lesson.h"

#include <set>

namespace mos {

// All that a request reaches, in every layer. Making one changes nothing, so it is the preview too.
struct ForgetPlan
{
    using Mark = SessionEditor::Mark;
    using RecordIds = std::set<std::pair<Source, qint64>>;

    static constexpr size_t sampleSize = 20;

    struct Part
    {
        Session session;
        std::vector<qint64> messageIds;
        bool losesTitle = false;
        bool isWhole = false;
        std::vector<qint64> turnOpeners{}; // of the turns that go with what the agent stored in them
    };

    static Result<ForgetPlan> make(Database &db, const ForgetRequest &request, const FabricForgetter &fabric);

    // A plan that has no target yet, for those scopes or with none for all.
    static ForgetPlan within(Database &db, const std::optional<std::vector<qint64>> &ids);

    // These add to the target.
    Part &partFor(Database &db, qint64 sessionId);
    void add(Database &db, const std::vector<qint64> &ids);
    void addTurn(Database &db, const Message &message);
    void addSession(Database &db, qint64 id);
    // If nothing else is left of it, the whole message.
    void addCut(Database &db, MessageCut cut);
    void addMentions(Database &db, TextTest test);
    void addPerson(Database &db, const Person &found);
    // Of the layers that list theirs: the one that the request names, and those that the plan reaches.
    Result<> addRecords(Database &db, const LayerRegistry &layers, const ForgetRequest &request);
    // Finds all that came from the target.
    void complete(Database &db, const FabricForgetter &fabric);

    [[nodiscard]] bool contains(const QString &text) const { return holds && holds(text); }
    [[nodiscard]] qint64 size() const;
    [[nodiscard]] RecordIds erasedRecords() const;
    [[nodiscard]] bool isQuotedBy(const Trace &trace, const RecordIds &erased) const;
    [[nodiscard]] bool takes(const Lesson &lesson, const RecordIds &erased) const;
    [[nodiscard]] ErasureScope erasure() const;
    [[nodiscard]] bool reachesWiki() const;
    [[nodiscard]] ForgottenForWiki forWiki() const;
    void findPages(Database &db);

    bool everywhere = false;
    std::vector<qint64> scopeIds;
    std::vector<Scope> scopes;
    QStringList phrases;
    QString targetText; // of a fact, or a turn's message
    TextTest holds;     // any of them
    QString wholeSession;
    Mark mark = Mark::Message;
    std::map<qint64, Part> parts;
    std::set<qint64> messageIds;
    std::map<qint64, MessageCut> cuts; // by the message's id
    double latestTime = 0;             // of those messages
    std::set<qint64> factIds;
    Learned learned;
    QStringList citations;
    QString entryRef;
    std::set<qint64> noteIds;
    EntryDeletions entries;
    std::vector<PageHead> pages;        // that hold the text
    std::vector<PageHead> curatedPages; // others, in which automation has written something from it
    std::map<QString, LostWords> lostBySession;
    std::optional<PageHead> wholePage;
    QString wholePageText;
    std::optional<Person> person;
    std::vector<SessionSpan> spans;
    std::set<std::pair<QString, qint64>> prompts; // by session name and match key
    std::vector<Message> sample;
    std::vector<std::pair<Source, TextRecord>> records;

private:
    void note(Database &db, const Message &message, const QString &lostText);
    Result<> addEntry(Database &db, const QString &name);
    // With its deleted, superseded and merged twins, and the replies that repeat it.
    void addFact(Database &db, const Fact &fact);
    void addSource(Database &db, const Fact &fact, const FactSource &source);
    void findLostWords(Database &db);
};

} // namespace mos
