#pragma once

#include <QString>

#include <optional>

namespace mos {

// The name of the encoding that ICU finds the bytes to be in.
QByteArray charsetOf(const QByteArray &bytes);

// These two give nothing if a single byte or character has no place in the encoding. A byte order mark is kept.
std::optional<QString> decodedFrom(const QByteArray &charset, const QByteArray &bytes);
std::optional<QByteArray> encodedIn(const QByteArray &charset, const QString &text);

} // namespace mos
