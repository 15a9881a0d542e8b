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
constexpr std::array groupHues = {210, 130, 280, 0, 175, 320, 80};

bool passes(const PageGraph::Node &node, const GraphView::Filter &filter)
{
    return (filter.withOrphans || node.links > 0) && std::ranges::all_of(filter.words, [&](QStringView word) {
               const bool excludes = word.startsWith('-');
               word = word.sliced(excludes ? 1 : 0);
               const auto startsTag = [&](const QString &tag) {
                   return tag.startsWith(word.sliced(1), Qt::CaseInsensitive);
               };
               return word.isEmpty() ||
                      excludes != (word.startsWith('#') ? std::ranges::any_of(node.tags, startsTag)
                                                        : node.file.contains(word, Qt::CaseInsensitive) ||
                                                              node.title.contains(word, Qt::CaseInsensitive));
           });
}

QString groupNameOf(const PageGraph::Node &node, GraphView::Colouring colouring)
{
    if (colouring == GraphView::Colouring::ByTag)
        return node.tags.isEmpty() ? QString() : '#' + node.tags.front();
    return colouring == GraphView::Colouring::ByFolder ? node.file.left(node.file.indexOf('/') + 1) : QString();
}

} // namespace

GraphView::GraphView()
{
    setAccessibleName(tr("Graph of the pages"));
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

void GraphView::setGraph(PageGraph graph, const QString &openFile)
{
    m_graph = std::move(graph);
    m_openFile = openFile;
    m_hovered = nullptr;
    m_bounds = {};
    for (const PageGraph::Node &node : m_graph.nodes)
        m_bounds |= QRectF(node.at - QPointF(1.5, 1), QSizeF(3, 2));
    setLook(m_filter, m_colouring);
}

void GraphView::setLook(const Filter &filter, Colouring colouring)
{
    m_filter = filter;
    m_colouring = colouring;
    m_hovered = nullptr;
    QHash<QString, int> sizes;
    for (const PageGraph::Node &node : m_graph.nodes)
        ++sizes[groupNameOf(node, colouring)];
    sizes.remove({});
    m_groupNames = sizes.keys();
    std::ranges::sort(m_groupNames, {}, [&](const QString &name) { return std::pair(-sizes[name], name); });
    m_groupNames.resize(std::min<qsizetype>(m_groupNames.size(), groupHues.size()));
    m_groups.clear();
    for (const PageGraph::Node &node : m_graph.nodes)
        m_groups.push_back(passes(node, m_filter) ? static_cast<int>(m_groupNames.indexOf(groupNameOf(node, colouring)))
                                                  : hidden);
    update();
}

void GraphView::fit()
{
    m_zoom = 1;
    m_pan = {};
    update();
}

QColor GraphView::colourOf(int group) const
{
    if (group < 0)
        return m_groupNames.isEmpty() ? theme::ink(palette(), theme::Tone::Accent) : theme::muted(palette());
    return QColor::fromHsl(groupHues.at(static_cast<size_t>(group)), 160, theme::isDark(palette()) ? 165 : 110);
}

void GraphView::paintLegend(QPainter &painter) const
{
    const int step = painter.fontMetrics().height() + 2;
    painter.setRenderHint(QPainter::Antialiasing);
    for (int group = 0; group < m_groupNames.size(); ++group) {
        const QRect line(theme::gap + 4, theme::gap + (group * step), width() / 3, step);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colourOf(group));
        painter.drawEllipse(QPointF(line.left() + 4, line.center().y() + 1), 4, 4);
        paint::line(painter, line.adjusted(14, 0, 0, 0), m_groupNames[group], painter.font(), theme::muted(palette()));
    }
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
    std::vector<const PageGraph::Node *> inSight;
    for (const PageGraph::Node &node : m_graph.nodes) {
        if (isShown(node) && QRectF(rect()).contains(placeOf(node)))
            inSight.push_back(&node);
    }
    painter.setRenderHint(QPainter::Antialiasing, m_graph.edges.size() < maxRoundNodes);
    paintEdges(painter);
    painter.setRenderHint(QPainter::Antialiasing, inSight.size() < maxRoundNodes);
    painter.setPen(Qt::NoPen);
    for (const PageGraph::Node *node : inSight) {
        const double radius = radiusOf(*node);
        const QRectF dot(placeOf(*node) - QPointF(radius, radius), QSizeF(radius, radius) * 2);
        painter.setBrush(node->file == m_openFile ? theme::ink(palette(), theme::Tone::Warning)
                                                  : colourOf(groupOf(*node)));
        inSight.size() < maxRoundNodes ? painter.drawEllipse(dot) : painter.fillRect(dot, painter.brush());
    }
    paintLabels(painter, std::move(inSight));
    paintLegend(painter);
}

void GraphView::paintEdges(QPainter &painter) const
{
    QList<QLineF> lines;
    QList<QLineF> marked;
    for (const auto &[a, b] : m_graph.edges) {
        if (m_groups[a] == hidden || m_groups[b] == hidden)
            continue;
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
void GraphView::paintLabels(QPainter &painter, std::vector<const PageGraph::Node *> inSight) const
{
    const auto shown = inSight.begin() + static_cast<qsizetype>(std::min(inSight.size(), maxLabels));
    std::ranges::partial_sort(inSight, shown, std::greater(), [&](const PageGraph::Node *node) {
        return std::tuple(node == m_hovered, node->file == m_openFile, node->links, node);
    });
    painter.setFont(theme::scaled(font(), 0.85));
    painter.setPen(palette().text().color());
    const QFontMetrics metrics = painter.fontMetrics();
    std::vector<QRectF> taken;
    for (const PageGraph::Node *node : std::span(inSight.begin(), shown)) {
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
        return isShown(node) ? QLineF(placeOf(node), event->position()).length() - radiusOf(node) : width();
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
    if (event->key() == Qt::Key_0)
        return fit();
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
