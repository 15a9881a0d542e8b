#pragma once

#include "models/page_graph.h"

#include <QWidget>

namespace mos {

// Dragging or the arrow keys pan it, the wheel or + and - zoom it, and a click opens a page.
class GraphView : public QWidget
{
    Q_OBJECT

public:
    GraphView();

    // The view stays as it was if the pages are the same.
    void setGraph(PageGraph graph, const QString &openFile);
    [[nodiscard]] const PageGraph &graph() const { return m_graph; }
    [[nodiscard]] QPointF placeOf(const PageGraph::Node &node) const;

signals:
    void fileChosen(const QString &file);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    [[nodiscard]] double scale() const;
    [[nodiscard]] double radiusOf(const PageGraph::Node &node) const;
    void zoom(double factor, QPointF about);
    void paintEdges(QPainter &painter) const;
    void paintLabels(QPainter &painter, std::vector<const PageGraph::Node *> contextWindow) const;

    PageGraph m_graph;
    QRectF m_bounds;
    QString m_openFile;
    double m_zoom = 1;
    QPointF m_pan;
    QPointF m_pressedAt;
    QPointF m_draggedTo;
    const PageGraph::Node *m_hovered = nullptr;
};

} // namespace mos
