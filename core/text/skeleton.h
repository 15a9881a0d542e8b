#pragma once

#include <QString>

namespace mos {

// The text's plain words and short numbers. It is the same before and after Hermes has masked a token, an address with
// a password or a phone number, since none of those is in it.
QString skeletonOf(const QString &text);

// Whether it has the marks that Hermes's masking leaves.
bool looksMaskedByHermes(const QString &text);

} // namespace mos
