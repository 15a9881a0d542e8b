#pragma once

#include "base/result.h"

#include <QJsonObject>

// Codex's config.toml. The library only reads it and checks the result, since writing would lose the user's comments.
// A failure is the end of a sentence.
namespace mos::toml_settings {

Result<QJsonObject> parse(const QByteArray &text);

// A table of strings and lists of strings, at the end. The names must need no quotes.
Result<QByteArray> withTable(const QByteArray &text, const QString &parent, const QString &name,
                             const QJsonObject &table);
// With those within it.
// In place of those that the table has under the same keys.
Result<QByteArray> withValues(const QByteArray &text, const QString &parent, const QString &name,
                              const QJsonObject &values);
Result<QByteArray> withoutTable(const QByteArray &text, const QString &parent, const QString &name);

} // namespace mos::toml_settings
