#pragma once

#include "automation/curation/extraction_cache.h"
#include "automation/curation/schema.h"
#include "providers/chat_model.h"

namespace mos {

// What the chat model is asked about a piece of a source. It is never shown the pages' old wording, which it would
// blend into the new.
ChatRequest requestForPages(const QString &origin, const QString &piece, const Schema &schema,
                            const QStringList &titles);

// The pages in its answer, as far as the piece bears them out, with only the schema's tags and no links of its own.
Result<QJsonArray> pagesInReply(const QString &reply, const QString &piece, const Schema &schema);

// Those that the piece names or comes near to naming, so that the model extends a page and makes no twin.
QStringList titlesNear(const QString &piece, const std::vector<PageHead> &pages);

// Of one such page, the lines that a text bears out. Nothing if there are none.
std::optional<QJsonObject> foundedPart(QJsonObject page, const QString &text);

} // namespace mos
