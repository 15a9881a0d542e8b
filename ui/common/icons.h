#pragma once

#include <QIcon>

namespace mos {

enum class Glyph {
    Overview,
    Sessions,
    Facts,
    Fabric,
    Wiki,
    Review,
    Workspace,
    Traces,
    Activity,
    Settings,
    Search,
    Plug,
    Import,
    Export,
    Forget,
    Close,
    Back,
    Forward,
    Up,
    Down,
    More,
    Add,
    Edit,
    Delete,
    Restore,
    Pin,
    Pause,
    Helpful,
    Wrong,
    Archive,
    Person,
    Hide
};

// From resources/icons/, in the palette's colours.
QIcon iconFor(Glyph glyph);

QIcon applicationIcon(bool paused = false);

} // namespace mos
