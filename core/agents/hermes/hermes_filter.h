#pragma once

#include "text/capture_filter.h"

namespace mos {

// The markers are those of Hermes Agent 0.19 and later.
class HermesFilter : public CaptureFilter
{
public:
    [[nodiscard]] QString withoutMachinery(const QString &text) const override;
    [[nodiscard]] UserWords wordsOfUser(const QString &text, bool endedInLineEnd) const override;
    [[nodiscard]] QString jobPrompt(const QString &prompt) const override;
    [[nodiscard]] bool isSilence(const QString &reply) const override;
    // The text's plain words and short numbers.
    [[nodiscard]] QString skeletonOf(const QString &text) const override;
    [[nodiscard]] bool looksRedacted(const QString &text) const override;
};

bool holdsCompactionSummary(const QString &text);

} // namespace mos
