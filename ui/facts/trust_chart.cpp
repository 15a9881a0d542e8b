#include "ui/facts/trust_chart.h"

#include "ui/common/painting.h"
#include "ui/common/wording.h"
#include "ui/facts/fact_wording.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace mos {
namespace {

constexpr size_t maxMoves = 60;
constexpr qreal dotRadius = 2.5;

} // namespace

QString describeMove(const TrustMove &move)
{
    const QString step =
        (move.after > move.before ? "+" : "−") + QLocale().toString(std::abs(move.after - move.before), 'f', 2);
    return wording::joined({step + "  " + describe(move.cause), wording::moment(move.time)});
}

TrustChart::TrustChart()
{
    setAccessibleName(tr("Trust over time"));
    setFixedHeight(fontMetrics().height() * 5);
}

void TrustChart::setMoves(const Fact &fact, std::vector<TrustMove> moves)
{
    m_trust = fact.trust;
    m_since = fact.time;
    m_moves = std::move(moves);
    if (m_moves.size() > maxMoves) {
        m_moves.erase(m_moves.begin(), m_moves.end() - maxMoves);
        m_since = m_moves.front().time;
    }
    setAccessibleDescription(tr("%Ln move(s)", nullptr, static_cast<int>(m_moves.size())));
    update();
}

QRectF TrustChart::plot() const
{
    return QRectF(rect()).adjusted(fontMetrics().averageCharWidth() * 4, dotRadius + 2, -1,
                                   -fontMetrics().height() - 2);
}

// Evenly spaced: moves come in bursts, which a true time axis would draw on top of each other.
double TrustChart::xOf(size_t move) const
{
    return plot().left() + (plot().width() * static_cast<double>(move + 1) / static_cast<double>(m_moves.size() + 1));
}

void TrustChart::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF area = plot();
    const auto yOf = [&](double trust) { return area.bottom() - (trust * area.height()); };
    const QFont small = theme::scaled(font(), 0.8);
    const QColor muted = theme::muted(palette());
    const int lineHeight = fontMetrics().height();

    painter.fillRect(QRectF(QPointF(area.left(), yOf(Fact::trustFloor)), area.bottomRight()),
                     theme::wash(palette(), theme::Tone::Bad));
    painter.setPen(theme::hairline(palette()));
    painter.drawLine(area.topLeft(), area.topRight());
    for (const double level : {Fact::trustFloor, 1.0})
        paint::line(painter, QRect(0, qRound(yOf(level)) - (lineHeight / 2), qRound(area.left()) - 4, lineHeight),
                    QLocale().toString(level), small, muted, Qt::AlignRight);
    const QRect foot(qRound(area.left()), height() - lineHeight, qRound(area.width()), lineHeight);
    paint::line(painter, foot, wording::day(localTime(m_since).date()), small, muted);
    paint::line(painter, foot, tr("Now"), small, muted, Qt::AlignRight);

    QPolygonF line{{area.left(), yOf(m_moves.empty() ? m_trust : m_moves.front().before)}};
    for (size_t move = 0; move < m_moves.size(); ++move)
        line << QPointF(xOf(move), line.back().y()) << QPointF(xOf(move), yOf(m_moves[move].after));
    line << QPointF(area.right(), yOf(m_trust));
    const QColor ink = theme::ink(palette(), toneOfTrust(m_trust));
    painter.setPen(QPen(ink, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(line);
    painter.setBrush(ink);
    for (size_t move = 0; move < m_moves.size(); ++move)
        painter.drawEllipse(QPointF(xOf(move), yOf(m_moves[move].after)), dotRadius, dotRadius);
}

bool TrustChart::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip || m_moves.empty())
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const auto count = static_cast<double>(m_moves.size());
    const double nearest = std::round((help->x() - plot().left()) / plot().width() * (count + 1));
    QToolTip::showText(help->globalPos(),
                       describeMove(m_moves[static_cast<size_t>(std::clamp(nearest, 1.0, count)) - 1]), this);
    return true;
}

} // namespace mos
