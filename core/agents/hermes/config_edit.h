#pragma once

#include "base/result.h"

#include <QByteArray>

// Changes `memory.provider` or `model` in the text of Hermes's config.yaml and nothing else. A YAML library would drop
// the user's comments, so it only finds the place and checks the result.
namespace mos {

struct TextEdit
{
    qsizetype offset = 0;
    QByteArray removed;
    QByteArray inserted;

    [[nodiscard]] QByteArray appliedTo(QByteArray text) const { return text.replace(offset, removed.size(), inserted); }
};

// Empty if none is set.
Result<QString> configuredProvider(const QByteArray &yaml);

Result<TextEdit> editToSetProvider(const QByteArray &yaml, const QString &provider);

// Takes an edit back, also when the file has changed elsewhere since.
Result<QByteArray> restoreProvider(const QByteArray &yaml, const TextEdit &edit, const QString &previous);

// In place of all that `model` holds, since one provider's options would mislead another.
Result<TextEdit> editToSetModel(const QByteArray &yaml, const QList<std::pair<QString, QString>> &fields);
// Puts back what the edit removed, in place of whatever `model` holds now.
Result<QByteArray> restoreModel(const QByteArray &yaml, const TextEdit &edit);

// For a failure of any of these, whose message is the end of a sentence.
Error configError(const QString &path, const Error &cause);

} // namespace mos
