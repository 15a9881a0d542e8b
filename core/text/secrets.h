#pragma once

#include <QStringList>

namespace mos {

// Replaces passwords, keys and tokens by the rules in resources/secret-rules.json, which the Hermes plugin shares.
// Masking twice changes nothing more.
QString maskSecrets(QString text);

struct Masked
{
    QString text;
    QStringList secrets;   // the values that were replaced
    bool hasLabel = false; // without one, it tells nothing of its neighbours
};

// What another message, which may have the label that the text lacks, is to the text.
enum class Adjacent {
    Question, // the agent's, which the user's text answers
    Request,  // the user's, to which the text is the reply
    Remark,   // the user's next one: "that was my password"
};

// Only the end of a neighbour is read.
constexpr qsizetype maxQuestionLength = 600;

Masked findAndMaskSecrets(QString text, const QString &neighbour = {}, Adjacent kind = Adjacent::Question);

// Replaces those values wherever they recur as a whole (not inside a longer word). Skips values too short or plain to
// be told from ordinary words, such as "admin" or "1234".
QString maskRecurrences(QString text, const QStringList &secrets);

// The test that maskRecurrences uses.
bool isDistinctiveSecret(QStringView value);

// As version 0.1 masked, by which its tombstones know a message.
QString maskAsReleased(QString text);

} // namespace mos
