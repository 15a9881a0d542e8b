#include "models/page_graph.h"

#include <cmath>
#include <numbers>
#include <unordered_map>

namespace mos {

namespace {

constexpr double reach = 2.5; // beyond which pages do not push each other, so that the cost grows with their number
constexpr double gravity = 0.04;

std::vector<bool> within(const std::vector<std::pair<int, int>> &pairs, std::vector<bool> chosen, int steps)
{
    for (; steps > 0; --steps) {
        const std::vector<bool> before = chosen;
        for (const auto &[a, b] : pairs) {
            if (before[a] || before[b])
                chosen[a] = chosen[b] = true;
        }
    }
    return chosen;
}

qint64 cellOf(QPointF at, int right = 0, int down = 0)
{
    return ((static_cast<qint64>(std::floor(at.x() / reach)) + right) * 1'000'003) +
           static_cast<qint64>(std::floor(at.y() / reach)) + down;
}

std::vector<QPointF> repulsion(const std::vector<PageGraph::Node> &nodes)
{
    std::unordered_map<qint64, std::vector<QPointF>> cells;
    for (const PageGraph::Node &node : nodes)
        cells[cellOf(node.at)].push_back(node.at);
    std::vector<QPointF> forces(nodes.size());
    for (size_t index = 0; index < nodes.size(); ++index) {
        for (int near = 0; near < 9; ++near) {
            for (const QPointF &other : cells[cellOf(nodes[index].at, (near % 3) - 1, (near / 3) - 1)]) {
                const QPointF apart = nodes[index].at - other;
                if (const double squared = QPointF::dotProduct(apart, apart); squared < reach * reach)
                    forces[index] += apart / (squared + 0.01);
            }
        }
    }
    return forces;
}

// After Fruchterman and Reingold, with a pull that is shared out among a page's links, so that a hub gathers no clump.
void layOut(PageGraph &graph)
{
    constexpr double goldenAngle = std::numbers::pi * 0.763932;
    const double radius = std::sqrt(static_cast<double>(graph.nodes.size()));
    double turn = 0;
    for (PageGraph::Node &node : graph.nodes) {
        node.at = QPointF(std::cos(turn * goldenAngle), std::sin(turn * goldenAngle)) * std::sqrt(turn);
        ++turn;
    }
    const int rounds = graph.nodes.size() > 2000 ? 80 : 300;
    for (int round = 0; round < rounds; ++round) {
        std::vector<QPointF> forces = repulsion(graph.nodes);
        for (const auto &[a, b] : graph.edges) {
            const QPointF apart = graph.nodes[b].at - graph.nodes[a].at;
            const QPointF pull = apart * 2 / std::sqrt(1 + std::hypot(apart.x(), apart.y())) /
                                 std::sqrt(graph.nodes[a].links * graph.nodes[b].links);
            forces[a] += pull;
            forces[b] -= pull;
        }
        const double maxStepLength = 0.02 + (radius / 4 * std::pow(1 - (static_cast<double>(round) / rounds), 3));
        for (size_t index = 0; index < forces.size(); ++index) {
            QPointF &at = graph.nodes[index].at;
            const QPointF force = forces[index] - (at * gravity * 8 / (radius + 8));
            at += force * std::min(1.0, maxStepLength / (std::hypot(force.x(), force.y()) + 1e-9));
        }
    }
}

} // namespace

PageGraph PageGraph::of(const PageNames &names, const std::vector<std::pair<int, int>> &pairs, const QString &around)
{
    const std::vector<PageHead> &pages = names.pages();
    std::vector<bool> shown(pages.size());
    for (size_t page = 0; page < pages.size(); ++page)
        shown[page] = around.isEmpty() || pages[page].file == around;
    shown = within(pairs, shown, 2);
    PageGraph graph;
    QHash<int, size_t> places;
    for (size_t page = 0; page < pages.size(); ++page) {
        if (shown[page] && (!pages[page].file.startsWith(archiveFolder) || pages[page].file == around)) {
            places.insert(static_cast<int>(page), graph.nodes.size());
            graph.nodes.push_back({pages[page].file, pages[page].title, pages[page].tags});
        }
    }
    for (const auto &[a, b] : pairs) {
        if (places.contains(a) && places.contains(b)) {
            graph.edges.emplace_back(places[a], places[b]);
            ++graph.nodes[places[a]].links;
            ++graph.nodes[places[b]].links;
        }
    }
    layOut(graph);
    return graph;
}

} // namespace mos
