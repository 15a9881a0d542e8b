#pragma once

#include <QString>

namespace mos {

class Settings;

// Empty for a provider that has no usual address.
QString defaultChatUrl(const QString &provider);
inline const QString defaultOllamaUrl = QStringLiteral("http://localhost:11434");
inline const QString defaultTrainingUrl = QStringLiteral("https://api.together.ai/v1");

// The scheme, host and port of the server that the API key of this name is for. Empty while none is chosen.
QString originForKey(const Settings &settings, const QString &name);

} // namespace mos
