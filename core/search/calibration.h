#pragma once

#include "providers/embedder.h"

#include <QJsonObject>

namespace mos {

enum class Purpose { Query, Passage };

// What a fixed set of sentences showed about a model. One model's cosines lie between 0 and 0.6 and another's between
// 0.7 and 0.9, so vectors are centred before use, and cosines are put on a scale that means the same for all.
struct Calibration
{
    static Result<Calibration> measure(Embedder &embedder, const CancellationToken &cancellation);
    static Calibration fromJson(const QJsonObject &object);
    [[nodiscard]] QJsonObject toJson() const;

    [[nodiscard]] size_t dimensions() const { return fingerprint.size(); }
    [[nodiscard]] bool isSameModel(const Vector &otherFingerprint) const;
    void centre(Vector &vector, Purpose purpose) const;

    // To an English model, all texts in another language look alike. Of a model that failed the test, nothing is known.
    [[nodiscard]] bool understands(bool english) const { return english || multilingual || !discerning; }

    // 0 for texts that have nothing to do with each other, 1 for a typical prompt and the memory that it needs.
    [[nodiscard]] float similarity(float cosine) const { return (cosine - unrelated) / (related - unrelated); }

    static inline const QString fingerprintText = QStringLiteral("Seven quiet harbours");

    Vector fingerprint; // that text's vector
    Vector queryCentre;
    Vector passageCentre;
    float unrelated = 0;
    float related = 0.5F;
    bool discerning = false; // it told the related pairs from the others; if not, the scale is a guess
    bool multilingual = false;
};

} // namespace mos
