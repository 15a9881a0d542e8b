#pragma once

#include <QString>

namespace mos {

// Copies Qt's warnings to a file, since a detached host has no terminal. Never log stored text or prompts.
void logToFile(const QString &path);

} // namespace mos
