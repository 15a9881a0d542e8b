#pragma once

#include "index/passage_table.h"
#include "sessions/message.h"
#include "store/tombstones.h"

namespace mos {

// What the changes of one transaction share.
struct SessionTransaction
{
    SessionTransaction(Database &database, PassageBatch &batch, double time)
        : db(database), passages(batch), tombstones(database), now(time)
    {}

    Database &db;
    PassageBatch &passages;
    Tombstones tombstones;
    double now;
};

// Changes one session's messages within a transaction, and keeps its passages, counts and tombstones in step.
// The session's row is made with its first message, and goes with its last.
class SessionEditor
{
public:
    // Hooks leave this much room after each message for the tool calls that an import adds later.
    static constexpr qint64 positionGap = 1 << 20;

    struct Placement
    {
        qint64 position = 0;
        bool opensTurn = false;
        bool hooked = false;
        QString turnId{};
    };

    // The kinds of tombstone.
    enum class Mark {
        Session,
        Title,
        Turn,    // the nth message with some text in this session, and the turn that it opens
        Message, // that message alone
        Text,    // any message with that text, in any session
        Replay,  // that text in this session, from before the forgetting
        TurnId,
    };

    SessionEditor(SessionTransaction &transaction, SessionHeader header);

    // 0 while nothing is stored.
    [[nodiscard]] qint64 id() const { return m_id; }
    [[nodiscard]] qint64 endPosition() const;

    qint64 insert(MessageDraft draft, const Placement &placement);
    void retract(qint64 messageId);

    // `mark` is Turn, Message or Text.
    void erase(qint64 messageId, Mark mark);
    void eraseTitle();
    // A title is made from the first turn.
    void eraseTitleIfPausedFor(const MessageDraft &draft);
    void markForgotten() { m_tx.tombstones.add(identity(Mark::Session), m_tx.now); }

    [[nodiscard]] std::optional<double> forgottenAt(Mark mark, const QString &detail = {}) const;

    // Turn or Message, if the session's nth message with this key was forgotten.
    [[nodiscard]] std::optional<Mark> forgottenOccurrence(qint64 matchKey, int occurrence) const;

    // Also true of what was said while capture was paused.
    // `live`: a hook reports it, so its time tells a replay from the same thing said anew. An import's times cannot,
    // because Hermes stamps copies afresh.
    [[nodiscard]] bool wasForgotten(const MessageDraft &draft, bool live) const;

    // Writes the session's own row. Call it before the transaction ends.
    void finish();

private:
    void noteProject();
    void addTombstones(Mark mark, qint64 matchKey, qint64 earlierTwins);
    [[nodiscard]] QStringList identity(Mark mark, const QString &detail = {}) const;

    SessionTransaction &m_tx;
    Database &m_db;
    SessionHeader m_header;
    qint64 m_scopeId;
    qint64 m_id = 0;
    bool m_automated;
    qint64 m_lastLiveId = 0; // of a turn that a hook has just reported
    qint64 m_growth = 0;
    double m_earliest = std::numeric_limits<double>::max();
    double m_latest = 0;
    bool m_lostMessages = false;
};

// Gives a stored message the passages that it would get today, keeping those that are the same.
void recutMessage(Database &db, PassageBatch &passages, qint64 messageId);

// Keeps out all that somebody said before, in any profile: by a sender's id, or a speaker's name in comparable form.
QStringList tombstoneOfSender(const QString &user);

} // namespace mos
