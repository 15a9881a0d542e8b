#include "automation/learning/rule_pass.h"

#include "automation/learning/extraction_queue.h"
#include "automation/learning/model_reader.h"
#include "automation/learning/teaching_store.h"
#include "layers/sessions/records/session_reader.h"

namespace mos {
namespace {

constexpr size_t messagesPerTransaction = 2000;
constexpr size_t statementsPerTransaction = 40;
constexpr size_t sessionsPerTransaction = 100;
constexpr const char *relearningKey = "relearning_change";

// What was found in some messages of one session.
struct Extraction
{
    Session session;
    qint64 through = 0;
    std::vector<Teaching> teachings{};
    std::vector<qint64> liveIds{};
};

// Reading is most of the work, and is done before the writer is taken.
class RulePass
{
public:
    RulePass(Store &store, PassageIndex &index, const Clock &clock, bool forModel, const std::function<void()> &learned)
        : m_store(store), m_index(index), m_clock(clock), m_forModel(forModel), m_learned(learned)
    {}

    Result<> read(qint64 sessionId, const RunningJob &running)
    {
        std::optional<Session> session;
        std::optional<SessionReading> reading;
        const auto unread = m_store.read([&](Database &db) {
            auto messages = unreadMessages(db, sessionId);
            session = findSession(db, sessionId);
            if (session)
                reading.emplace(db, *session, readThrough(db, sessionId));
            return messages;
        });
        if (!unread || !session || !reading)
            return unread ? Result<>() : unread.error();
        for (std::span<const UnreadMessage> left = unread->first;;) {
            if (running.shouldStop())
                return interrupted();
            Extraction &extraction = m_extractions.emplace_back(Extraction{*session});
            if (auto done = m_store.read([&](Database &db) { readSome(db, *reading, extraction, left); }); !done)
                return done;
            extraction.through = left.empty() ? unread->second : left.front().id - 1;
            // A project that has just been named is to be known in the next session.
            const bool namesProject = std::ranges::any_of(extraction.teachings, &Teaching::turnsToProject);
            if (auto done = isFull() || namesProject ? flush() : Result<>(); !done || left.empty())
                return done;
        }
    }

    Result<> flush()
    {
        auto written = m_index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
            FactEditor editor(db, passages, m_clock());
            // All that is learned from history again is one change, however long that takes.
            const auto earlier = findChange(db, metaValue(db, relearningKey).value_or(0));
            Journal relearning(ChangeKind::Relearned, Actor::Learning, earlier ? earlier->id : 0);
            for (const Extraction &extraction : m_extractions) {
                unlearnRetracted(editor, extraction.session.id);
                for (const Teaching &teaching : extraction.teachings) {
                    editor.setJournal(teaching.isReread ? &relearning : nullptr);
                    if (!teaching.isReread || !earlier || !earlier->undone)
                        storeTeaching(editor, extraction.session, teaching);
                }
                editor.setJournal(nullptr);
                for (const qint64 id : m_forModel ? extraction.liveIds : std::vector<qint64>())
                    queueForModel(db, id);
                if (!extraction.liveIds.empty() && !m_forModel)
                    markEntriesDue(db, extraction.session.id, true);
                markRead(db, extraction.session.id, extraction.through, !extraction.liveIds.empty());
            }
            if (!earlier && relearning.changeId() != 0)
                setMetaValue(db, relearningKey, relearning.changeId());
            if (!m_forModel && !m_extractions.empty())
                noteLearned(db, m_clock());
        });
        if (m_statements > 0)
            m_learned();
        m_extractions.clear();
        m_messages = m_statements = 0;
        return written;
    }

private:
    void readSome(Database &db, SessionReading &reading, Extraction &extraction, std::span<const UnreadMessage> &left)
    {
        for (; !left.empty() && m_messages < messagesPerTransaction && m_statements < statementsPerTransaction;
             left = left.subspan(1), ++m_messages) {
            const UnreadMessage &unread = left.front();
            if (unread.isLive)
                extraction.liveIds.push_back(unread.id);
            const auto message = unread.byUser ? findMessage(db, unread.id) : std::nullopt;
            if (!message)
                continue;
            Teaching teaching = reading.read(db, *message);
            teaching.isLive = unread.isLive;
            teaching.isReread = unread.isReread;
            m_statements += teaching.statements.size() + size_t(teaching.agreement.has_value());
            if (!teaching.isEmpty())
                extraction.teachings.push_back(std::move(teaching));
        }
    }

    [[nodiscard]] bool isFull() const
    {
        return m_messages >= messagesPerTransaction || m_statements >= statementsPerTransaction ||
               m_extractions.size() >= sessionsPerTransaction;
    }

    Store &m_store;
    PassageIndex &m_index;
    const Clock &m_clock;
    bool m_forModel;
    const std::function<void()> &m_learned;
    std::vector<Extraction> m_extractions;
    size_t m_messages = 0;
    size_t m_statements = 0;
};

} // namespace

Result<> learnByRules(Store &store, PassageIndex &index, RunningJob &running, const Clock &clock, RulePlan plan,
                      const std::function<void()> &learned)
{
    const auto sessionIds = store.read([&](Database &db) { return dueSessionIds(db, plan.quietBefore); });
    if (!sessionIds)
        return sessionIds.error();
    RulePass pass(store, index, clock, plan.forModel, learned);
    for (const qint64 id : *sessionIds) {
        if (auto read = pass.read(id, running); !read)
            return read;
    }
    return pass.flush();
}

} // namespace mos
