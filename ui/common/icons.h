#pragma once

#include <QIcon>

namespace mos {

enum class Glyph { Traces, Search, Plug, Close };

// Line icons drawn in the palette's colours, so that they are sharp at any scale and need no icon theme.
QIcon iconFor(Glyph glyph);

QIcon applicationIcon();

} // namespace mos
