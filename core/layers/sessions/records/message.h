#pragma once

#include "base/scope.h"
#include "search/passage.h"
#include "search/source.h"
#include "text/excerpts.h"
#include "text/off_record.h"

#include <QStringList>

namespace mos {

inline const Source sessionSource =
    declareSource(3, "sessions", {.prose = Prose::Message, .ids = RecallPolicy::Ids::Messages});

enum class Role { User, Assistant, ToolCall, Tool };

QString roleName(Role role);
Role roleNamed(const QString &name);
Speaker speakerOf(Role role);

// A message is indexed in parts, so that a huge one does not hold up other writers. Where the part from there ends.
qsizetype endOfIndexedPart(const QString &text, qsizetype begin = 0);
AnalyzedText analyzeMessage(Role role, const QString &author, const QString &text, qsizetype begin = 0);

// A message that is ready to store: filtered, masked and, if it is a tool's, capped.
struct MessageDraft
{
    // `automated`: the user's part is a job's prompt, which is kept for browsing although nobody said it.
    static MessageDraft fromRaw(Role role, const QString &rawText, bool automated);

    // With the keys that go with it.
    void setText(QString masked);
    // The keys stay, so that an import still knows it.
    void cut(const std::vector<TextRange> &parts);

    Role role = Role::User;
    QString text{}; // empty when there is nothing to store
    qint64 matchKey = 0;
    QByteArray digest{}; // longTextDigest(text)
    QString author{};
    double time = 0;
    std::optional<AnalyzedText> analyzed{}; // if done ahead, the transaction is that much shorter
    bool isByBot = false;
    bool mayBeFile = false; // it cannot be told from the end of an attached file
    bool isTimely = false;  // a hook reports it as it was said
    qint64 looseKey = 0;
    qint64 releasedKey = 0; // the match key that version 0.1 gave it
    qint64 ownKey = 0;      // the one that it had before its session masked more in it
    QStringList secrets{};  // that were masked in it
    bool hasSecretLabel = false;
    OffRecord offRecord = OffRecord::Nothing;
    QString privateText{}; // that was taken out of it
};

// A long text is stored once, under this, however often it is sent. Empty for a short one.
QByteArray longTextDigest(const QString &text);

// The same for texts that differ only in spacing, since a hook and Hermes's database may trim differently.
qint64 matchKeyOf(Role role, const QString &maskedText);

// The same whether or not Hermes has masked the text, but for the lowest bit, which says that it has. 0 if the text has
// nothing that Hermes could mask.
qint64 looseKeyOf(Role role, const QString &maskedText);

struct Message
{
    qint64 id = 0;
    qint64 sessionId = 0;
    qint64 position = 0;
    Role role = Role::User;
    bool opensTurn = false;
    QString author{};
    double time = 0;
    qint64 matchKey = 0;
    QString text{};
    qint64 looseKey = 0;
};

struct Session
{
    qint64 id = 0;
    qint64 scopeId = 0;
    SessionHeader header;
    bool automated = false;
    double startedAt = 0;
    double lastAt = 0;
    qint64 messageCount = 0;
};

} // namespace mos
