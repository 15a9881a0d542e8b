#include "ui/wiki/graph_view.h"

#include "ui/common/painting.h"

#include <QMouseEvent>
#include <QPainter>

#include <span>

namespace mos {

namespace {

constexpr size_t maxEdgesDrawn = 2500;
constexpr size_t maxRoundNodes = 1500;
constexpr size_t maxLabels = 120;

} // namespace

GraphView::GraphView()
{
    setAccessibleName(tr("Graph of the pages"));
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

void GraphView::setGraph(PageGraph graph, const QString &openFile)
{
    if (!std::ranges::equal(graph.nodes, m_graph.nodes, {}, &PageGraph::Node::file, &PageGraph::Node::file)) {
        m_zoom = 1;
        m_pan = {};
    }
    m_graph = std::move(graph);
    m_openFile = openFile;
    m_hovered = nullptr;
    m_bounds = {};
    for (const PageGraph::Node &node : m_graph.nodes)
        m_bounds |= QRectF(node.at - QPointF(1.5, 1), QSizeF(3, 2));
    update();
}

double GraphView::scale() const
{
    return m_zoom *
           std::min({width() / std::max(m_bounds.width(), 1.0), height() / std::max(m_bounds.height(), 1.0), 90.0});
}

QPointF GraphView::placeOf(const PageGraph::Node &node) const
{
    return ((node.at - m_bounds.center()) * scale()) + QRectF(rect()).center() + m_pan;
}

double GraphView::radiusOf(const PageGraph::Node &node) const
{
    return std::clamp(scale() / 8, 1.0, 4.0) * std::min(1 + (std::sqrt(node.links) / 4), 3.0);
}

void GraphView::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    paint::card(painter, rect(), palette().base().color(), theme::hairline(palette()));
    std::vector<const PageGraph::Node *> contextWindow;
    for (const PageGraph::Node &node : m_graph.nodes) {
        if (QRectF(rect()).contains(placeOf(node)))
            contextWindow.push_back(&node);
    }
    painter.setRenderHint(QPainter::Antialiasing, m_graph.edges.size() < maxRoundNodes);
    paintEdges(painter);
    painter.setRenderHint(QPainter::Antialiasing, contextWindow.size() < maxRoundNodes);
    painter.setPen(Qt::NoPen);
    const QColor usual = theme::ink(palette(), theme::Tone::Accent);
    const QColor alone = theme::muted(palette());
    for (const PageGraph::Node *node : contextWindow) {
        const double radius = radiusOf(*node);
        const QRectF dot(placeOf(*node) - QPointF(radius, radius), QSizeF(radius, radius) * 2);
        painter.setBrush(node->file == m_openFile ? theme::ink(palette(), theme::Tone::Warning)
                                                  : (node->links > 0 ? usual : alone));
        contextWindow.size() < maxRoundNodes ? painter.drawEllipse(dot) : painter.fillRect(dot, painter.brush());
    }
    paintLabels(painter, std::move(contextWindow));
}

void GraphView::paintEdges(QPainter &painter) const
{
    QList<QLineF> lines;
    QList<QLineF> marked;
    for (const auto &[a, b] : m_graph.edges) {
        const QLineF line(placeOf(m_graph.nodes[a]), placeOf(m_graph.nodes[b]));
        if (&m_graph.nodes[a] == m_hovered || &m_graph.nodes[b] == m_hovered)
            marked << line;
        else if (QRectF(rect()).contains(line.p1()) || QRectF(rect()).contains(line.p2()))
            lines << line;
    }
    // More would be a grey sheet, and slow. They come as one zooms in.
    if (std::cmp_less(lines.size(), maxEdgesDrawn)) {
        painter.setPen(QPen(theme::hairline(palette()), 0));
        painter.drawLines(lines);
    }
    painter.setPen(QPen(theme::ink(palette(), theme::Tone::Accent), 0));
    painter.drawLines(marked);
}

// The best linked pages' first, and none over another.
void GraphView::paintLabels(QPainter &painter, std::vector<const PageGraph::Node *> contextWindow) const
{
    const auto shown = contextWindow.begin() + static_cast<qsizetype>(std::min(contextWindow.size(), maxLabels));
    std::ranges::partial_sort(contextWindow, shown, std::greater(), [&](const PageGraph::Node *node) {
        return std::tuple(node == m_hovered, node->file == m_openFile, node->links, node);
    });
    painter.setFont(theme::scaled(font(), 0.85));
    painter.setPen(palette().text().color());
    const QFontMetrics metrics = painter.fontMetrics();
    std::vector<QRectF> taken;
    for (const PageGraph::Node *node : std::span(contextWindow.begin(), shown)) {
        const QString text =
            metrics.elidedText(node->title, Qt::ElideRight, metrics.averageCharWidth() * (node == m_hovered ? 80 : 26));
        const double wide = metrics.horizontalAdvance(text) + 6;
        const QRectF area(placeOf(*node) + QPointF(-wide / 2, radiusOf(*node) + 1), QSizeF(wide, metrics.height()));
        if (std::ranges::none_of(taken, [&](const QRectF &other) { return other.intersects(area); }))
            painter.drawText(taken.emplace_back(area), Qt::AlignCenter, text);
    }
}

void GraphView::mousePressEvent(QMouseEvent *event)
{
    m_pressedAt = m_draggedTo = event->position();
    mouseMoveEvent(event);
}

void GraphView::mouseMoveEvent(QMouseEvent *event)
{
    if (event->buttons().testFlag(Qt::LeftButton))
        m_pan += event->position() - std::exchange(m_draggedTo, event->position());
    const auto distance = [&](const PageGraph::Node &node) {
        return QLineF(placeOf(node), event->position()).length() - radiusOf(node);
    };
    const auto nearest = std::ranges::min_element(m_graph.nodes, {}, distance);
    m_hovered = nearest != m_graph.nodes.end() && distance(*nearest) < 6 ? &*nearest : nullptr;
    setCursor(m_hovered ? Qt::PointingHandCursor : Qt::OpenHandCursor);
    update();
}

void GraphView::mouseReleaseEvent(QMouseEvent *event)
{
    if (m_hovered && event->button() == Qt::LeftButton && (event->position() - m_pressedAt).manhattanLength() < 4)
        emit fileChosen(m_hovered->file);
}

void GraphView::wheelEvent(QWheelEvent *event)
{
    zoom(std::pow(1.002, event->angleDelta().y()), event->position());
}

void GraphView::keyPressEvent(QKeyEvent *event)
{
    static const QHash<int, QPointF> steps = {
        {Qt::Key_Left, {40, 0}}, {Qt::Key_Right, {-40, 0}}, {Qt::Key_Up, {0, 40}}, {Qt::Key_Down, {0, -40}}};
    if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal || event->key() == Qt::Key_Minus)
        return zoom(event->key() == Qt::Key_Minus ? 0.8 : 1.25, rect().center());
    if (!steps.contains(event->key()))
        return event->ignore();
    m_pan += steps[event->key()];
    update();
}

void GraphView::zoom(double factor, QPointF about)
{
    const double before = std::exchange(m_zoom, std::clamp(m_zoom * factor, 0.5, 60.0));
    const QPointF fixed = about - QRectF(rect()).center();
    m_pan = fixed - ((fixed - m_pan) * (m_zoom / before));
    update();
}

} // namespace mos
