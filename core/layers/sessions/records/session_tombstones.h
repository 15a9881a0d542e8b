#pragma once

#include "layers/sessions/records/message.h"
#include "store/tombstones.h"
#include "text/cutting.h"

namespace mos {

// What a message loses while the rest of it stays.
struct MessageCut
{
    [[nodiscard]] std::vector<TextRange> ranges() const;
    [[nodiscard]] QString lostText() const { return textIn(message.text, ranges()); }
    [[nodiscard]] QString keptText() const { return without(message.text, ranges()); }
    [[nodiscard]] bool leavesNothing() const
    {
        return std::ranges::none_of(keptText(), [](QChar c) { return c.isLetterOrNumber(); });
    }
    // Of some words that were quoted from the message. Nothing if they are not in it as they stand.
    [[nodiscard]] std::optional<QString> keptOf(const QString &quote) const;

    Message message{};
    std::vector<TextRange> sentences{};
    std::vector<TextRange> spared{}; // clauses of those sentences that say something else
};

// What one session has forgotten, by which an import, the spool or an older database is kept from bringing it back.
class SessionTombstones
{
public:
    enum class Mark {
        Session,
        Title,
        Turn,    // the nth message with some text in this session, and the turn that it opens
        Message, // that message alone
        Text,    // any message with that text, in any session
        Replay,  // that text in this session, from before the forgetting
        TurnId,
        Row,      // the stored message with that text and time
        Twin,     // one that has a forgotten one's text, and stays
        Span,     // what the agent stored in the turn that this row opened
        Cut,      // some message of this session has lost a sentence
        Sentence, // that sentence of that message
        Clause,   // what stayed of it
        Unkept,   // a turn that was not stored, as it was paused or off the record
        Word,     // one that was said only off the record; with no detail, that the session has such words
    };

    SessionTombstones(Database &db, Tombstones &tombstones, qint64 scopeId, SessionHeader header);

    void add(Mark mark, const QString &detail, double now) { m_tombstones.add(identity(mark, detail), now); }
    void remove(Mark mark, const QString &detail) { m_tombstones.remove(identity(mark, detail)); }
    [[nodiscard]] std::optional<double> forgottenAt(Mark mark, const QString &detail = {}) const;
    [[nodiscard]] std::optional<double> forgottenAt(Mark mark, qint64 key) const;
    static QString rowOf(qint64 matchKey, double time);
    static QString rowOf(const Message &message) { return rowOf(message.matchKey, message.time); }

    // `mark` is Turn, Message or Text.
    void addErased(const Message &message, Mark mark, qint64 earlierTwins, double now);
    void addCut(const MessageCut &cut, double now);

    // Turn or Message, if the session's nth message with this key was forgotten.
    [[nodiscard]] std::optional<Mark> forgottenOccurrence(qint64 matchKey, int occurrence) const;
    [[nodiscard]] bool knowsKey(qint64 key) const;

    // `live`: a hook reports it, so its time tells a replay from the same thing said anew. An import's times cannot,
    // because Hermes stamps copies afresh.
    [[nodiscard]] bool coversWhole(const MessageDraft &draft, bool live, double now) const;
    [[nodiscard]] bool wasUnkept(const MessageDraft &draft) const;
    // What a draft must lose before it is stored.
    [[nodiscard]] std::vector<TextRange> partsOf(const MessageDraft &draft, bool live, double now) const;

    // These two are for a database from before the forgetting. `all` also has the tombstones that are swept already.
    [[nodiscard]] bool coversRow(const Message &message, const SessionTombstones &all) const;
    [[nodiscard]] MessageCut cutOf(const Message &message, const SessionTombstones &all) const;

private:
    [[nodiscard]] QStringList identity(Mark mark, const QString &detail) const;

    Tombstones &m_tombstones;
    qint64 m_scopeId;
    QString m_scopeMark;
    SessionHeader m_header;
};

// Keeps out all that somebody said before, in any profile: by a sender's id, or by a speaker's name in comparable form,
// which with `platform:` before it counts only in that platform's groups.
QStringList tombstoneOfSender(const QString &user);

} // namespace mos
