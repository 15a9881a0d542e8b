#include "sessions/message.h"

#include "base/hash.h"
#include "base/names.h"
#include "text/block_format.h"
#include "text/capture_filter.h"
#include "text/secrets.h"
#include "text/unicode.h"

#include <QCryptographicHash>
#include <QStringList>

namespace mos {
namespace {

constexpr qsizetype shortestLongText = 1024;
constexpr qsizetype toolTextLimit = 2000;
constexpr qsizetype maskingMargin = 8000; // longer than a private key

const Names<Role> roleNames = {"user", "assistant", "tool_call", "tool"};

// Masks with a margin and cuts afterwards, so that the cut cannot leave part of a secret unrecognised.
QString maskedToolText(const QString &raw)
{
    const QString near = abridged(raw, 3 * (toolTextLimit + maskingMargin)).remove(QChar::Null);
    return abridged(maskSecrets(block::withoutBlocks(near)).trimmed(), toolTextLimit);
}

QString storedText(Role role, const QString &raw, bool automated)
{
    switch (role) {
    case Role::User:
        return maskSecrets(automated ? jobPrompt(raw) : spokenByUser(raw));
    case Role::Assistant:
        return maskSecrets(spokenByAssistant(raw));
    default:
        return maskedToolText(raw);
    }
}

} // namespace

QString roleName(Role role)
{
    return roleNames[role];
}

Role roleNamed(const QString &name)
{
    return roleNames.read(name);
}

Speaker speakerOf(Role role)
{
    if (role == Role::User)
        return Speaker::User;
    return role == Role::Assistant ? Speaker::Assistant : Speaker::Tool;
}

AnalyzedText analyzeMessage(Role role, const QString &author, const QString &text)
{
    return {text, author.isEmpty() ? speakerLabel(text) : author, speakerOf(role)};
}

MessageDraft MessageDraft::fromRaw(Role role, const QString &rawText, bool automated)
{
    const QString text = storedText(role, rawText, automated);
    // Version 0.1 stored only a voice note's caption, and an import must know that message again.
    const QString typed =
        role == Role::User && rawText.contains(u"voice message~") ? maskSecrets(wordsOfUser(rawText).last) : QString();
    return {role, text, matchKeyOf(role, typed.isEmpty() ? text : typed), longTextDigest(text)};
}

QByteArray longTextDigest(const QString &text)
{
    return text.size() < shortestLongText ? QByteArray()
                                          : QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256);
}

qint64 matchKeyOf(Role role, const QString &maskedText)
{
    return stableHash(roleName(role) + ' ' + maskedText.simplified());
}

} // namespace mos
