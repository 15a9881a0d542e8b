#include "ui/overview/status_tiles.h"

#include "ui/common/card.h"
#include "ui/common/wording.h"

#include <QGridLayout>

namespace mos {

using theme::Tone;

void StatusTiles::Tile::set(const QString &text, const QString &below, std::optional<Tone> tone) const
{
    value->setText(text);
    value->setTone(tone);
    note->setText(wording::withLabels(below));
    note->setToolTip("<p>" + note->text().toHtmlEscaped());
}

StatusTiles::StatusTiles(QWidget *parent) : QWidget(parent)
{
    const QStringList captions = {tr("Agent"), tr("Last capture"), tr("Last injection"), tr("Search"), tr("Backlog")};
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(theme::gap + 2);
    for (size_t index = 0; index < m_tiles.size(); ++index) {
        Tile &tile = m_tiles[index];
        auto *card = new Card;
        tile = {card, new Label(Label::Style::Heading), new Label(Label::Style::Muted)};
        tile.value->setFont(theme::scaled(font(), 1.25, QFont::DemiBold));
        tile.note->setFont(theme::scaled(font(), 0.9));
        card->column()->setSpacing(4);
        card->column()->addWidget((new Label(Label::Style::Muted, captions[static_cast<qsizetype>(index)]))->elided());
        card->column()->addWidget(tile.value->elided());
        card->column()->addWidget(tile.note->elided());
        layout->addWidget(card, 0, static_cast<int>(index));
    }
}

void StatusTiles::resizeEvent(QResizeEvent * /*event*/)
{
    const int count = static_cast<int>(m_tiles.size());
    const int columns = width() >= count * fontMetrics().averageCharWidth() * 27 ? count : 3;
    if (std::exchange(m_columns, columns) == columns)
        return;
    auto *grid = static_cast<QGridLayout *>(layout());
    for (int index = 0; index < count; ++index) {
        grid->removeWidget(m_tiles[static_cast<size_t>(index)].card);
        grid->addWidget(m_tiles[static_cast<size_t>(index)].card, index / columns, index % columns);
        grid->setColumnStretch(index, index < columns ? 1 : 0);
    }
}

void StatusTiles::setStatus(const Status &status)
{
    const auto &[agent, capture, injection, level, backlog] = m_tiles;
    const LastActivity &last = status.last;
    const double heard = std::max(last.recall, last.capture);
    const QString when = heard == 0 ? tr("No call yet") : tr("Last call: %1").arg(wording::ago(heard).toLower());
    if (status.agents.empty())
        agent.set(tr("Not connected"), when, Tone::Warning);
    else
        agent.set(status.agents.size() == 1 ? tr("Connected") : tr("%L1 connected").arg(status.agents.size()), when,
                  Tone::Good);

    const auto exactly = [](double time) { return time == 0 ? QString() : localMinute(time); };
    capture.set(wording::ago(last.capture), exactly(last.capture));
    injection.set(wording::ago(last.injection), exactly(last.injection));

    const QStringList levelNames = {tr("Full"), tr("By meaning"), tr("By keyword"), tr("Basic")};
    const QString &levelName = levelNames[static_cast<int>(status.search.level)];
    if (status.search.level == SearchLevel::Lexical && status.embedding.off)
        level.set(levelName, tr("As it is set"));
    else if (status.search.level == SearchLevel::Hybrid)
        level.set(levelName, status.search.reason.isEmpty() ? tr("By keyword and meaning") : status.search.reason);
    else
        level.set(levelName, status.search.reason, Tone::Warning);

    const qint64 unembedded = status.embedding.passages.waiting;
    const qint64 jobs = status.jobs.pending - (unembedded > 0 && status.embedding.busy ? 1 : 0);
    const qint64 unlearned = status.learning.backlog.waiting + status.learning.backlog.failed;
    const qint64 waiting = jobs + unembedded + unlearned + status.spooledTurns;
    const QString kinds = wording::joined(
        {jobs > 0 ? tr("%Ln job(s)", nullptr, static_cast<int>(jobs)) : QString(),
         unembedded > 0 ? tr("%L1 to embed").arg(unembedded) : QString(),
         unlearned > 0 ? tr("%L1 for the chat model").arg(unlearned) : QString(),
         status.spooledTurns > 0 ? tr("%Ln spooled turn(s)", nullptr, static_cast<int>(status.spooledTurns))
                                 : QString(),
         status.jobs.failed > 0 ? tr("%L1 failed").arg(status.jobs.failed) : QString()});
    backlog.set(waiting == 0 ? tr("None") : tr("%L1 waiting").arg(waiting),
                kinds.isEmpty() ? tr("All work is done") : kinds,
                status.jobs.failed > 0 ? std::optional(Tone::Bad) : std::nullopt);
}

} // namespace mos
