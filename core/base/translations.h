#pragma once

namespace mos {

// Loads the built-in translation for the user's language, with English behind it for its plural forms.
// Call it once, after the application object exists.
void installTranslations();

} // namespace mos
