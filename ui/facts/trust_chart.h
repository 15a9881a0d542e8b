#pragma once

#include "layers/facts/records/trust.h"

#include <QWidget>

namespace mos {

// A fact's trust from move to move, over the floor at which it is no longer injected.
class TrustChart : public QWidget
{
    Q_OBJECT

public:
    TrustChart();

    void setMoves(const Fact &fact, std::vector<TrustMove> moves);

protected:
    void paintEvent(QPaintEvent *event) override;
    bool event(QEvent *event) override;

private:
    [[nodiscard]] QRectF plot() const;
    [[nodiscard]] double xOf(size_t move) const;

    double m_trust = 0;
    double m_since = 0;
    std::vector<TrustMove> m_moves;
};

QString describeMove(const TrustMove &move);

} // namespace mos
