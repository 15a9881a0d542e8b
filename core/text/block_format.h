#pragma once

#include <QString>

// The lines of an injected block. They are written and recognised in one place, because a block that comes back
// inside a message must not be stored again.
namespace mos::block {

inline constexpr qsizetype maxLabelLength = 24;
inline constexpr qsizetype maxPageLabelLength = 80;

QString heading(const QString &source);

// A name that cannot pass for a line or an item of its own.
QString plainName(const QString &name);

// A person's name that cannot pass for one of our own labels, such as `assistant` or `fact 7`.
QString personLabel(const QString &name);

// `label: “text”`. Further lines are indented, so that stored text cannot pass for a heading or another item.
QString item(const QString &label, const QString &text);

// The text without any block, fenced by Hermes or bare.
QString withoutBlocks(const QString &text);

} // namespace mos::block
