#pragma once

#include "runtime/cancellation_token.h"

#include <QStringList>

#include <span>
#include <vector>

namespace mos {

using Vector = std::vector<float>;

float dot(std::span<const float> a, std::span<const float> b);

// To length 1. A vector of zeros stays as it is.
void normalise(Vector &vector);

enum class Urgency {
    Waiting,    // someone waits for the answer
    Background, // must not slow anyone who does
};

// Turns text into vectors. Thread-safe.
class Embedder
{
public:
    Embedder() = default;
    virtual ~Embedder() = default;
    Q_DISABLE_COPY_MOVE(Embedder)

    // A unit vector for each text. It is empty for a text that the model refuses, or that there was no time for.
    virtual Result<std::vector<Vector>> embed(const QStringList &texts, Urgency urgency,
                                              const CancellationToken &cancellation) = 0;

    [[nodiscard]] virtual QString modelName() const = 0;

    // A server can put another model behind the same name at any time.
    [[nodiscard]] virtual bool isRemote() const = 0;
};

// What some families of models were trained to see in front of each text.
struct Prefixes
{
    QString query;
    QString passage;

    static Prefixes forModel(const QString &name);
};

} // namespace mos
