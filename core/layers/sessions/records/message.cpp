#include "layers/sessions/records/message.h"

#include "base/hash.h"
#include "base/names.h"
#include "text/block_format.h"
#include "text/capture_filter.h"
#include "text/cutting.h"
#include "text/secrets.h"
#include "text/unicode.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QStringList>

namespace mos {
namespace {

constexpr qsizetype minLongTextLength = 1024;
constexpr qsizetype maxIndexedPartLength = 32'000;
constexpr qsizetype toolTextLimit = 2000;
constexpr qsizetype maskingMargin = 8000; // longer than a private key

const Names<Role> roleNames = {"user", "assistant", "tool_call", "tool"};

// With a margin, so that the cut cannot leave part of a secret unrecognised.
QString toolTextToMask(const QString &raw)
{
    return block::withoutBlocks(abridged(raw, 3 * (toolTextLimit + maskingMargin)).remove(QChar::Null));
}

QString capped(Role role, const QString &masked)
{
    return speakerOf(role) == Speaker::Tool ? abridged(masked.trimmed(), toolTextLimit) : masked;
}

// Nobody searches for a part of an encoded file, and its terms would swell the index.
QString withoutEncodedData(QString text)
{
    static const QRegularExpression base64(
        R"((?<![A-Za-z0-9+/])(?:[A-Za-z0-9+/]{1000}[A-Za-z0-9+/=]*+|(?:[A-Za-z0-9+/]{60,}+\r?\n){12,}+))");
    return text.size() < 700 ? text : text.remove(base64);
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

qsizetype endOfIndexedPart(const QString &text, qsizetype begin)
{
    const QStringView part = safeLeft(QStringView(text).sliced(begin), maxIndexedPartLength);
    if (text.size() - begin <= maxIndexedPartLength)
        return text.size();
    for (const QStringView gap : {u"\n\n", u"\n", u". ", u" "}) {
        if (const qsizetype at = part.lastIndexOf(gap); at > part.size() / 2)
            return begin + at + 1;
    }
    return begin + part.size();
}

AnalyzedText analyzeMessage(Role role, const QString &author, const QString &text, qsizetype begin)
{
    return {withoutEncodedData(text.first(endOfIndexedPart(text, begin)).sliced(begin)),
            author.isEmpty() ? speakerLabel(text) : author, speakerOf(role)};
}

MessageDraft MessageDraft::fromRaw(Role role, const QString &rawText, bool automated)
{
    MessageDraft draft{.role = role};
    QString said;
    QString asReleased; // the part of it that version 0.1 stored
    if (role == Role::User && !automated) {
        const UserWords words = wordsOfUser(rawText);
        said = words.all();
        asReleased = !words.wrapped.isEmpty() ? words.wrapped : words.last.isEmpty() ? said : words.last;
        draft.mayBeFile = words.mayBeFile;
        draft.privateText = takePrivate(said);
        draft.offRecord = said.isEmpty() && !draft.privateText.isEmpty() ? OffRecord::ThisTurn : offRecordIn(said);
    } else if (role == Role::User) {
        said = asReleased = jobPrompt(rawText);
    } else {
        said = asReleased = role == Role::Assistant ? spokenByAssistant(rawText) : toolTextToMask(rawText);
    }
    Masked masked = findAndMaskSecrets(said);
    draft.secrets = std::move(masked.secrets);
    draft.hasSecretLabel = masked.hasLabel;
    draft.setText(capped(role, masked.text));
    draft.releasedKey = matchKeyOf(role, capped(role, maskAsReleased(asReleased)));
    return draft;
}

void MessageDraft::setText(QString masked)
{
    text = std::move(masked);
    matchKey = matchKeyOf(role, text);
    looseKey = looseKeyOf(role, text);
    digest = longTextDigest(text);
    analyzed.reset();
}

void MessageDraft::cut(const std::vector<TextRange> &parts)
{
    if (parts.empty())
        return;
    text = without(text, parts);
    digest = longTextDigest(text);
    analyzed.reset();
}

qint64 looseKeyOf(Role role, const QString &maskedText)
{
    const QString skeleton = skeletonOf(maskedText);
    if (skeleton == maskedText.simplified())
        return 0;
    return (stableHash(roleName(role) + '~' + skeleton) & ~qint64(1)) | (looksRedacted(maskedText) ? 1 : 0);
}

QByteArray longTextDigest(const QString &text)
{
    return text.size() < minLongTextLength ? QByteArray()
                                           : QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256);
}

qint64 matchKeyOf(Role role, const QString &maskedText)
{
    return stableHash(roleName(role) + ' ' + maskedText.simplified());
}

} // namespace mos
