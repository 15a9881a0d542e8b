#include "ui/overview/learning_card.h"

#include "api/services/health_service.h"
#include "ui/common/label.h"
#include "ui/common/meter.h"
#include "ui/common/wording.h"

#include <QHBoxLayout>
#include <QMessageBox>
#include <QPushButton>

namespace mos {

LearningCard::LearningCard(Backend &backend)
    : m_backend(backend), m_mode(new Label(Label::Style::Heading)), m_detail(new Label(Label::Style::Muted)),
      m_tally(new Label(Label::Style::Muted)), m_meter(new Meter), m_review(new QPushButton),
      m_history(new QPushButton), m_settings(new QPushButton)
{
    auto *tally = new QHBoxLayout;
    tally->addWidget(m_meter);
    tally->addWidget(m_tally->elided(), 1);
    tally->addStretch(); // or, with those two hidden, the row would hold the column to no width
    auto *words = new QVBoxLayout;
    words->setSpacing(4);
    words->addWidget(m_mode->elided());
    words->addWidget(m_detail->wrapped());
    words->addLayout(tally);
    auto *row = new QHBoxLayout;
    row->addLayout(words, 1);
    for (QPushButton *button : {m_review, m_history, m_settings})
        row->addWidget(button);
    column()->addLayout(row);
    hide();

    connect(m_review, &QPushButton::clicked, this, [this] { emit navigate({PageId::Review}); });
    connect(m_settings, &QPushButton::clicked, this,
            [this] { emit navigate({.page = PageId::Settings, .text = setting::extraction}); });
    connect(m_history, &QPushButton::clicked, this,
            [this] { m_readsHistory ? run(&LearningService::cancelHistory) : askAboutHistory(); });
}

void LearningCard::setStatus(const Status &status)
{
    using Mode = LearningStatus::Mode;
    const LearningStatus &learning = status.learning;
    const bool byModel = learning.mode == Mode::Model;
    const Names<Mode> modes = {
        tr("Learning is off"), tr("Learning is by rules only"),
        (learning.paused ? tr("Learning with %1 is paused") : tr("Learning with %1")).arg(learning.model)};
    m_mode->setText(modes[learning.mode]);
    m_mode->setTone(learning.paused || learning.mode == Mode::Off ? std::optional(theme::Tone::Warning) : std::nullopt);
    const auto waiting = static_cast<int>(learning.unread + learning.backlog.waiting);
    m_detail->setText(wording::joined(
        {learning.mode == Mode::Rules ? tr("Rules catch plain statements; a chat model finds more") : QString(),
         tr("Last learned: %1").arg(wording::ago(learning.lastSuccess).toLower()),
         waiting > 0 ? tr("%Ln message(s) waiting", nullptr, waiting) : QString()}));
    m_tally->setText(
        wording::joined({tr("%L1 of %L2 tokens today").arg(learning.today.tokens).arg(learning.dailyTokens),
                         tr("%Ln request(s)", nullptr, static_cast<int>(learning.today.requests))}));
    m_meter->setShare(static_cast<double>(learning.today.tokens) / std::max(learning.dailyTokens, 1));
    m_readsHistory = learning.backlog.history > 0;
    m_history->setText(m_readsHistory ? tr("Stop Reading History") : tr("Learn from History…"));
    for (QWidget *widget : std::initializer_list<QWidget *>{m_tally, m_meter, m_history})
        widget->setVisible(byModel);
    m_settings->setText(learning.mode == Mode::Rules ? tr("Choose a Chat Model") : tr("Change"));
    m_review->setText(tr("Review %L1").arg(status.forReview));
    m_review->setVisible(status.forReview > 0);
    show();
}

void LearningCard::askAboutHistory()
{
    m_history->setEnabled(false);
    m_backend.run(
        this, [](Services &services) { return services.learning().estimateHistory(); },
        [this](const Result<HistoryEstimate> &estimate) {
            m_history->setEnabled(true);
            if (!estimate)
                return emit failed(estimate.error().message);
            const bool any = estimate->unread.messages > 0;
            auto *box = new QMessageBox(QMessageBox::NoIcon, tr("Learn from History"),
                                        any ? estimate->summary()
                                            : tr("There is no history that the chat model has not been given."),
                                        any ? QMessageBox::Cancel : QMessageBox::Close, window());
            box->setAttribute(Qt::WA_DeleteOnClose);
            box->setTextFormat(Qt::PlainText);
            if (any) {
                box->setInformativeText((estimate->mayCharge ? tr("They are sent to %1, which may charge for it.")
                                                             : tr("They are sent to %1."))
                                            .arg(estimate->model));
                box->setDefaultButton(QMessageBox::Cancel);
                connect(box->addButton(tr("Send Them"), QMessageBox::AcceptRole), &QPushButton::clicked, this,
                        [this] { run(&LearningService::readHistory); });
            }
            box->open();
        });
}

void LearningCard::run(Result<> (LearningService::*method)())
{
    m_backend.run(
        this, [method](Services &services) { return (services.learning().*method)(); },
        [this](const Result<> &done) {
            if (!done)
                emit failed(done.error().message);
        });
}

} // namespace mos
