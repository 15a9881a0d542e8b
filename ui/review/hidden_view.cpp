#include "ui/review/hidden_view.h"

#include "api/services/forget_service.h"
#include "ui/common/wording.h"

#include <QMessageBox>
#include <QPushButton>

namespace mos {

HiddenView::HiddenView(Backend &backend, Page &page)
    : ActivityView(backend, page, tr("Hidden"), tr("An agent was asked to forget these. No agent can reach them."),
                   tr("When you ask an agent to forget something, it waits here for a week."))
{
    addRowButton(tr("Bring Back"), [this](size_t row) {
        perform([id = m_ids[row]](Services &services) { return services.forgetting().undo(id); },
                [](const Result<> &) {});
    });
    addRowButton(tr("Destroy Now…"), [this](size_t row) {
        auto *question = new QMessageBox(QMessageBox::Warning, tr("Destroy Now"),
                                         tr("Destroy it now, also in the backups? This cannot be undone."),
                                         QMessageBox::Cancel, this);
        question->setAttribute(Qt::WA_DeleteOnClose);
        question->setDefaultButton(QMessageBox::Cancel);
        connect(question->addButton(tr("Destroy Now"), QMessageBox::AcceptRole), &QPushButton::clicked, this,
                [this, id = m_ids[row]] {
                    perform([id](Services &services) { return services.forgetting().destroy(id); },
                            [](const Result<> &) {});
                });
        question->open();
    });
}

void HiddenView::load()
{
    fetch([](Services &services) { return Result(services.forgetting().hidden()); },
          [this](const std::vector<HiddenThing> &things) {
              m_ids.clear();
              std::vector<Row> rows;
              for (const HiddenThing &thing : things) {
                  m_ids.push_back(thing.id);
                  const QString day = QLocale().toString(localTime(thing.destroyedAt()).date(), QLocale::ShortFormat);
                  rows.push_back(
                      {QString::number(thing.id), thing.texts.value(0).left(300).simplified(),
                       tr("Destroyed on %1").arg(day), theme::Tone::Warning,
                       wording::joined(QStringList{wording::scope(thing.scope)} + thing.texts.mid(1, 5)).simplified(),
                       wording::moment(thing.time)});
              }
              setRows(rows);
          });
}

} // namespace mos
