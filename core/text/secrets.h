#pragma once

#include <QStringList>

namespace mos {

// Replaces passwords, keys and tokens by the rules in resources/secret-rules.json, which the Hermes plugin shares.
// Masking twice changes nothing more.
QString maskSecrets(QString text);

struct Masked
{
    QString text;
    QStringList secrets; // the values that were replaced
};

// `preceding`: the message that the text answers, which may have asked for a secret.
Masked findAndMaskSecrets(QString text, const QString &preceding = {});

// Replaces those values wherever they recur as a whole (not inside a longer word). Skips values too short or plain to
// be told from ordinary words, such as "admin" or "1234".
QString maskRecurrences(QString text, const QStringList &secrets);

// The test that maskRecurrences uses.
bool isDistinctiveSecret(QStringView value);

// As version 0.1 masked, by which its tombstones know a message.
QString maskAsReleased(QString text);

} // namespace mos
