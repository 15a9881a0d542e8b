#pragma once

#include "layers/sessions/records/message.h"

#include <vector>

namespace mos {

// A session as a Markdown document. What was said stays as it was written; tool calls and output are fenced.
QString sessionAsMarkdown(const Session &session, const std::vector<Message> &messages);

} // namespace mos
