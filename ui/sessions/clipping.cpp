#include "ui/sessions/clipping.h"

#include "layers/wiki/curation_service.h"
#include "layers/wiki/wiki_service.h"
#include "text/markdown_fences.h"
#include "ui/common/form_dialog.h"
#include "ui/common/label.h"

#include <QCompleter>
#include <QLineEdit>
#include <QUrl>

namespace mos {

QString Clipping::markdown() const
{
    static const QRegularExpression obsidianMarks("([=%~])(?=\\1)");
    QString quote;
    for (const QString &line : words.trimmed().split('\n'))
        quote += QString("> " + escapedForMarkdown(line).replace(obsidianMarks, R"(\1\)")).trimmed() + '\n';
    return quote + QString(">\n> [%1, %2](memory-os://session/%3?at=%4)")
                       .arg(escapedForMarkdown(speaker), localTime(time).date().toString(Qt::ISODate),
                            QString::fromLatin1(QUrl::toPercentEncoding(session)), QString::number(time, 'f', 3));
}

void askWhereToClip(Backend &backend, QWidget *parent, const Clipping &clipping, const QString &title,
                    const std::function<void(const Change &)> &chosen)
{
    auto *page = new QLineEdit(title.isEmpty() ? QObject::tr("Clippings") : title);
    page->selectAll();
    auto *note =
        new Label(Label::Style::Muted,
                  QObject::tr("The words are added at its end, with their source. A new name makes a new page."));
    const QDialog *dialog = openForm(parent, QObject::tr("Save to Wiki"),
                                     {{QObject::tr("Page"), page}, {{}, note->wrapped()}}, QObject::tr("Save"));
    backend.run(
        page,
        [](Services &services) {
            QStringList titles;
            const auto state = services.wiki().state();
            for (const PageHead &head : state ? state->names->pages() : std::vector<PageHead>()) {
                if (head.isArticle())
                    titles << state->names->targetFor(head);
            }
            return titles;
        },
        [page](const QStringList &titles) {
            page->setCompleter(new QCompleter(titles, page));
            page->completer()->setCaseSensitivity(Qt::CaseInsensitive);
            page->completer()->setFilterMode(Qt::MatchContains);
        });
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        const QString name = page->text().trimmed();
        const auto id = std::make_shared<qint64>(0);
        const auto apply = [=](Services &services) -> Result<> {
            if (*id != 0)
                return services.curation().setState(*id, ChangeState::Applied);
            const auto made = services.curation().clip(clipping.scope, clipping.session, name, clipping.markdown());
            *id = made.valueOr({}).id;
            return made ? Result<>() : made.error();
        };
        chosen({QObject::tr("Saved it to the page %1").arg(name), apply,
                [id](Services &services) { return services.curation().setState(*id, ChangeState::Undone); }});
    });
}

} // namespace mos
