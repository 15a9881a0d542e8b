#pragma once

#include <QJsonValue>

#include <optional>

namespace mos {

// The text of an OpenAI-style message content: a string, null, or a list of parts whose media are left out.
// Nothing if the value is none of these.
std::optional<QString> textOfContent(const QJsonValue &content);

} // namespace mos
