#include "ui/common/embedding_progress.h"

#include "ui/common/wording.h"

#include <QBoxLayout>
#include <QProgressBar>

namespace mos {
namespace {

constexpr int barSteps = 1000;
constexpr qint64 passagesWorthShowing = 50;

QString sentenceFor(const EmbeddingStatus &status)
{
    if (status.downloadBytes > 0 && status.trouble == EmbeddingStatus::Trouble::None)
        return status.reason + ' ' + EmbeddingProgress::tr("Until it is there, recall is by keyword.");
    if (!status.reason.isEmpty())
        return status.reason;
    return EmbeddingProgress::tr("%1 is in use, with vectors for %Ln passage(s).", nullptr,
                                 static_cast<int>(status.passages.embedded))
        .arg(status.model);
}

} // namespace

EmbeddingProgress::EmbeddingProgress(QWidget *parent)
    : QWidget(parent), m_text(new Label(Label::Style::Body)), m_bar(new QProgressBar)
{
    m_bar->setRange(0, barSteps);
    m_bar->setTextVisible(false);
    m_bar->setFixedHeight(theme::gap);
    m_bar->setAccessibleName(tr("Embedding progress"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 4);
    layout->addWidget(m_text->wrapped()->selectable());
    layout->addWidget(m_bar);
    m_bar->hide();
}

void EmbeddingProgress::setStatus(const EmbeddingStatus &status)
{
    const bool troubled = status.trouble != EmbeddingStatus::Trouble::None;
    m_text->setText(wording::withLabels(sentenceFor(status)));
    m_text->setTone(troubled ? std::optional(theme::Tone::Bad) : std::nullopt);

    const bool downloading = status.downloadBytes > 0;
    const qint64 done = downloading ? status.downloadedBytes : status.passages.embedded;
    const qint64 all = downloading ? status.downloadBytes : done + status.passages.waiting;
    m_bar->setVisible(done < all && status.busy);
    m_bar->setValue(static_cast<int>(done * barSteps / std::max<qint64>(all, 1)));
    m_longWork = !troubled && all - done >= passagesWorthShowing;
}

} // namespace mos
