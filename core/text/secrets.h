#pragma once

#include <QString>

namespace mos {

// Replaces passwords, keys and tokens by the rules in resources/secret-rules.json, which the Hermes plugin shares.
// Masking twice changes nothing more.
QString maskSecrets(QString text);

} // namespace mos
