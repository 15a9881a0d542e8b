#include "ui/traces/why_not_dialog.h"

#include "layers/sessions/browse_service.h"
#include "ui/common/card.h"
#include "ui/common/label.h"
#include "ui/common/painting.h"
#include "ui/search/search_panel.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPushButton>

namespace mos {
namespace {

// The pipeline's steps in a row: those passed in green, the one that stopped the item in red.
class StepTrail : public QWidget
{
public:
    StepTrail() { setFixedHeight(fontMetrics().height() + 4); }

    void setStep(std::optional<Explanation::Step> step)
    {
        m_step = step;
        update();
    }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        const QStringList names = {WhyNotDialog::tr("Whose it is"), WhyNotDialog::tr("Kind"),
                                   WhyNotDialog::tr("Time"),        WhyNotDialog::tr("Prompt"),
                                   WhyNotDialog::tr("Search"),      WhyNotDialog::tr("Relevance"),
                                   WhyNotDialog::tr("Room")};
        QPainter painter(this);
        QStyleOptionViewItem option;
        option.initFrom(this);
        option.font = font();
        QRect rest = rect();
        const int stop = m_step ? static_cast<int>(*m_step) : -1;
        for (int step = 0; step < names.size(); ++step) {
            const QString sign = step < stop ? "✓ " : (step == stop ? "✗ " : "");
            const auto tone =
                step < stop ? theme::Tone::Good : (step == stop ? theme::Tone::Bad : theme::Tone::Neutral);
            rest.setLeft(rest.left() + paint::pill(painter, rest, sign + names[step], option, tone) + 6);
        }
    }

private:
    std::optional<Explanation::Step> m_step;
};

} // namespace

WhyNotDialog::WhyNotDialog(Backend &backend, const Trace &trace, QWidget *parent) : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Why not this?"));
    auto *prompt = new Label(Label::Style::Muted, tr("For the prompt “%1”").arg(trace.prompt.left(300).simplified()));
    auto *panel = new SearchPanel(backend, {}, tr("Find the memory that you expected"));
    auto *trail = new StepTrail;
    auto *headline = new Label(Label::Style::Heading);
    auto *detail = new Label(Label::Style::Body);
    detail->setMinimumHeight(fontMetrics().height() * 3);
    detail->setAlignment(Qt::AlignTop);
    auto *answer = new Card;
    for (QWidget *widget : std::initializer_list<QWidget *>{trail, headline, detail->wrapped()->selectable()})
        answer->column()->addWidget(widget);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(QMargins() + theme::pageMargin);
    layout->setSpacing(theme::gap + 2);
    layout->addWidget(prompt->elided());
    layout->addWidget(panel, 1);
    layout->addWidget(answer);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    layout->addWidget(buttons);
    buttons->button(QDialogButtonBox::Close)->setAutoDefault(false); // Enter is for the search
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    const auto item = std::make_shared<RecordText>();
    QList<QPushButton *> remedies;
    for (const auto &[text, kind] : {std::pair(tr("&Should Have Gone In"), Lesson::Kind::Wanted),
                                     std::pair(tr("&Always Include"), Lesson::Kind::Always)}) {
        remedies << buttons->addButton(text, QDialogButtonBox::ActionRole);
        remedies.back()->setAutoDefault(false);
        connect(remedies.back(), &QPushButton::clicked, this, [this, item, chosen = kind] {
            emit taught(*item, chosen);
            accept();
        });
    }
    resize(QSize(fontMetrics().averageCharWidth() * 110, fontMetrics().height() * 34).boundedTo(parent->size()));
    panel->setFocus();

    const auto show = [=](std::optional<Explanation::Step> step, const QString &title, const QString &text) {
        trail->setStep(step);
        for (QPushButton *remedy : remedies)
            remedy->setEnabled(step > Explanation::Step::Kind && step != Explanation::Step::None);
        headline->setText(title);
        detail->setText(text);
    };
    const auto explainRow = [=, this, &backend](int row) {
        const SearchResult *result = panel->model().resultAt(row);
        m_latest.dropPending();
        if (!result)
            return show({}, tr("Pick a memory"), tr("This shows the step at which it fell out, and why."));
        *item = {result->passage.source, result->passage.recordId, result->passage.text};
        backend.run(
            this,
            [trace, chosen = *item](Services &services) {
                return services.browse().whyNot(trace, chosen.source, chosen.recordId);
            },
            m_latest.wrap([show](const Result<Explanation> &why) {
                why ? show(why->step, why->headline, why->detail) : show({}, tr("No answer"), why.error().message);
            }));
    };
    connect(panel, &SearchPanel::currentChanged, this, explainRow);
    connect(backend.events(), &CoreEvents::forgotten, this, &QDialog::reject); // the trace may be among it
    explainRow(-1);
}

} // namespace mos
