#pragma once

namespace mos {

enum class Appearance { System, Light, Dark };

// Qt 6.4 follows the desktop's scheme only through a platform theme, which many installations lack.
void applyAppearance(Appearance appearance);

} // namespace mos
