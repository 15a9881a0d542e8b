#pragma once

#include "layers/sessions/records/session_secrets.h"
#include "layers/sessions/records/session_tombstones.h"
#include "search/passage_table.h"

namespace mos {

// What the changes of one transaction share.
struct SessionTransaction
{
    SessionTransaction(Database &database, PassageBatch &batch, double time)
        : db(database), passages(batch), tombstones(database), now(time),
          hasPauses(db.integer("SELECT 1 FROM pauses").has_value())
    {}

    Database &db;
    PassageBatch &passages;
    Tombstones tombstones;
    double now;
    bool hasPauses;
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

    using Mark = SessionTombstones::Mark;

    SessionEditor(SessionTransaction &transaction, SessionHeader header);

    // 0 while nothing is stored.
    [[nodiscard]] qint64 id() const { return m_id; }
    // Nothing of it was stored before this editor was made.
    [[nodiscard]] bool isNew() const { return m_isNew; }
    [[nodiscard]] const SessionHeader &header() const { return m_header; }
    [[nodiscard]] qint64 endPosition() const;

    // Masks what only the session shows to be a secret. `preceding` is the other side's last message.
    void maskInSession(MessageDraft &draft, const QString &preceding);
    // The user's message may say that their last one was a secret.
    void noteRemark(const MessageDraft &draft, const QString &last);
    // Gives the draft the key by which this session knows it, if it was stored or forgotten under other masking.
    // `isFree` is asked about each stored message that it could be, by its id and key.
    void identify(MessageDraft &draft, const std::function<bool(qint64 id, qint64 key)> &isFree) const;
    // Takes out what has been forgotten. False if nothing is left. See SessionTombstones for `live`.
    bool admit(MessageDraft &draft, bool live) const;

    qint64 insert(MessageDraft draft, const Placement &placement);
    void retract(qint64 messageId);
    // Retracts the turn, and leaves it for a job to forget.
    void disavowTurn(const Message &message);
    // The message keeps its keys, so that an import still knows it.
    void revise(const Message &message, const QString &text);

    // `mark` is Turn, Message or Text.
    void erase(qint64 messageId, Mark mark);
    void cut(const MessageCut &cut);
    void eraseTitle();
    // A title is made from the first turn.
    void eraseTitleIfFirst(const MessageDraft &draft);
    [[nodiscard]] bool wasPausedFor(const MessageDraft &draft) const;

    [[nodiscard]] SessionTombstones &tombstones() { return m_tombstones; }

    // Writes the session's own row. Call it before the transaction ends.
    void finish();

private:
    void noteProject();
    void markTwins();

    SessionTransaction &m_tx;
    Database &m_db;
    SessionHeader m_header;
    qint64 m_scopeId;
    SessionTombstones m_tombstones;
    std::optional<SessionSecrets> m_secrets;
    std::set<qint64> m_erasedKeys;
    qint64 m_id = 0;
    bool m_isNew = true;
    bool m_automated;
    qint64 m_lastLiveId = 0; // of a turn that a hook has just reported
    qint64 m_growth = 0;
    double m_earliest = std::numeric_limits<double>::max();
    double m_latest = 0;
    bool m_lostMessages = false;
};

// Gives a stored message the passages that it would get today, keeping those that are the same.
void recutMessage(Database &db, PassageBatch &passages, qint64 messageId);
// Adds the passages of a huge message's next part. False if there is none left.
bool indexNextPart(Database &db, PassageBatch &passages, const Message &message);

} // namespace mos
