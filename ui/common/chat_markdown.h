#pragma once

#include <QString>

namespace mos {

enum class Writer { Person, Model };

// Rewrites a message so that Qt's Markdown reader shows what was meant: line breaks, list numbers and link
// definitions stay, and an image becomes a link. A person's `__init__.py`, `2*3*4` and backslashes are not markup.
QString chatMarkdown(const QString &message, Writer writer);

} // namespace mos
