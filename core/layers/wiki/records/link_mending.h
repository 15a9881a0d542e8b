#pragma once

#include "layers/wiki/records/page_names.h"

namespace mos {

// A page's text with each link leading where it did, once the page `from` has become `to`. No other character changes.
// `file` is the page's own name before the move.
QString withLinksMended(QString text, const QString &file, const PageNames &before, const PageNames &after,
                        const QString &from, const QString &to);

} // namespace mos
