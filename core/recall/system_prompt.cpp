#include "recall/system_prompt.h"

#include "base/hash.h"
#include "text/content_terms.h"
#include "text/splitting.h"

#include <QDataStream>
#include <QIODevice>

namespace mos {
namespace {

constexpr qsizetype maxPromptSentenceLength = 600;

QList<QList<quint16>> hashedSentences(const QString &text)
{
    QList<QList<quint16>> sentences;
    for (const QStringView sentence : splitSentences(text, maxPromptSentenceLength)) {
        const ContentTerms contentTerms(sentence);
        QList<quint16> hashes = {contentTerms.negated};
        for (const std::string &term : contentTerms.terms)
            hashes << static_cast<quint16>(stableHash(QByteArrayView(term)));
        if (!contentTerms.terms.empty())
            sentences << hashes;
    }
    return sentences;
}

// In order, since "A owes B" is not "B owes A".
bool standsIn(const QList<quint16> &part, const QList<quint16> &whole)
{
    qsizetype next = 1;
    for (qsizetype at = 1; at < whole.size() && next < part.size(); ++at)
        next += whole[at] == part[next] ? 1 : 0;
    return part.front() == whole.front() && next == part.size() && (part.size() > 2 || whole.size() == 2);
}

} // namespace

SystemPrompt::SystemPrompt(const QStringList &texts) : m_sentences(hashedSentences(texts.join('\n'))) {}

SystemPrompt SystemPrompt::decode(const QString &encoded)
{
    SystemPrompt prompt;
    QDataStream stream(QByteArray::fromBase64(encoded.toLatin1()));
    stream.setVersion(QDataStream::Qt_6_0);
    stream >> prompt.m_sentences;
    return prompt;
}

QString SystemPrompt::encode() const
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setVersion(QDataStream::Qt_6_0);
    stream << m_sentences;
    return QString::fromLatin1(bytes.toBase64());
}

bool SystemPrompt::holds(const QString &text) const
{
    const QList<QList<quint16>> sentences = m_sentences.isEmpty() ? m_sentences : hashedSentences(text);
    return !sentences.isEmpty() && std::ranges::all_of(sentences, [&](const QList<quint16> &sentence) {
        return std::ranges::any_of(m_sentences, [&](const QList<quint16> &other) { return standsIn(sentence, other); });
    });
}

} // namespace mos
