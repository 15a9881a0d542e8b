#pragma once

#include "models/page_graph.h"

#include <QWidget>

namespace mos {

// Dragging or the arrow keys pan it, the wheel or + and - zoom it, 0 fits it, and a click opens a page.
class GraphView : public QWidget
{
    Q_OBJECT

public:
    enum class Colouring { ByFolder, ByTag, None };

    struct Filter
    {
        QStringList words{}; // all in a page's file or title, or after # in its tags; one after - must not be
        bool withOrphans = true;
    };

    GraphView();

    // The zoom and the place stay as they were.
    void setGraph(PageGraph graph, const QString &openFile);
    void setLook(const Filter &filter, Colouring colouring);
    void fit();
    [[nodiscard]] bool isShown(const PageGraph::Node &node) const { return groupOf(node) != hidden; }
    // Those that have a colour, the largest first.
    [[nodiscard]] const QStringList &groups() const { return m_groupNames; }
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
    static constexpr int hidden = -2;

    [[nodiscard]] int groupOf(const PageGraph::Node &node) const
    {
        return m_groups[static_cast<size_t>(&node - m_graph.nodes.data())];
    }
    [[nodiscard]] QColor colourOf(int group) const;
    void paintLegend(QPainter &painter) const;
    [[nodiscard]] double scale() const;
    [[nodiscard]] double radiusOf(const PageGraph::Node &node) const;
    void zoom(double factor, QPointF about);
    void paintEdges(QPainter &painter) const;
    void paintLabels(QPainter &painter, std::vector<const PageGraph::Node *> inSight) const;

    PageGraph m_graph;
    Filter m_filter;
    Colouring m_colouring = Colouring::ByFolder;
    std::vector<int> m_groups; // by node; -1 for none
    QStringList m_groupNames;
    QRectF m_bounds;
    QString m_openFile;
    double m_zoom = 1;
    QPointF m_pan;
    QPointF m_pressedAt;
    QPointF m_draggedTo;
    const PageGraph::Node *m_hovered = nullptr;
};

} // namespace mos
