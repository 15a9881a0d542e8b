#include "ui/connect/import_banner.h"

#include <QFileInfo>

namespace mos {
namespace {

constexpr qsizetype problemsShown = 3;

} // namespace

ImportBanner::ImportBanner(Backend &backend, QWidget *parent) : Banner(parent), m_watcher(backend)
{
    setObjectName("importBanner");
    connect(this, &Banner::cancelled, &m_watcher, &ImportWatcher::cancel);
    connect(&m_watcher, &ImportWatcher::refused, this, &ImportBanner::refused);
    connect(&m_watcher, &ImportWatcher::finished, this, &ImportBanner::showOutcome);
    connect(&m_watcher, &ImportWatcher::progressed, this, [this](const QString &file, const ImportProgress &progress) {
        const QString state =
            progress.error.isEmpty() ? progress.summary() : tr("%1 Trying again.").arg(progress.error);
        showProgress(tr("Importing %1: %2").arg(QFileInfo(file).fileName(), state), progress.fraction);
    });
}

void ImportBanner::showOutcome(const QString &file, const ImportProgress &progress)
{
    const QString name = QFileInfo(file).fileName();
    if (progress.state == Job::State::Failed)
        return showError(tr("Importing %1 failed. %2").arg(name, progress.error));
    if (progress.state == Job::State::Cancelled) {
        return showMessage(
            theme::Tone::Warning,
            tr("Importing %1 was cancelled. What was read is kept; import it again to go on.").arg(name));
    }
    QStringList lines =
        QStringList{tr("Imported %1: %2").arg(name, progress.summary())} + progress.problems.mid(0, problemsShown);
    if (progress.problemCount > problemsShown)
        lines << tr("… and %Ln more", nullptr, static_cast<int>(progress.problemCount - problemsShown));
    showMessage(progress.problemCount > 0 ? theme::Tone::Warning : theme::Tone::Good, lines.join('\n'));
}

} // namespace mos
