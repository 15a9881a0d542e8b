#pragma once

#include "layers/facts/fact_browser.h"
#include "layers/wiki/records/page.h"
#include "ui/common/label.h"
#include "ui/common/page.h"

#include <QTimer>

class QComboBox;
class QLineEdit;
class QSlider;
class QStringListModel;

namespace mos {

class FactStory;
class TrustChart;

// The selected fact in full, or what can be done to several at once.
class FactPane : public QWidget
{
    Q_OBJECT

public:
    // The last action forgets, and stands apart with its name.
    explicit FactPane(const QList<QAction *> &actions);

    void showOne(const FactDetail &detail, const std::map<QString, PageHead> &pages);
    void showMany(const std::vector<qint64> &ids);
    void offerProjects(const QStringList &names);

signals:
    void change(const mos::Change &change);
    void navigate(const mos::Location &location);

private:
    void select(const std::vector<qint64> &ids);
    void showTrust();
    void commitTrust();
    void commitTags();
    void commitEntities();
    void commitProject();
    void edit(const QString &ofOne, const QString &ofMany, const std::function<void(Fact &)> &edit);

    std::vector<qint64> m_ids;
    Label *m_title;
    Label *m_standing;
    Label *m_content;
    Label *m_origin;
    QSlider *m_trust;
    Label *m_trustValue;
    TrustChart *m_chart;
    Label *m_moves;
    QComboBox *m_category;
    QLineEdit *m_project;
    QLineEdit *m_tags;
    QLineEdit *m_entities;
    FactStory *m_story;
    QStringListModel *m_projectNames;
    QList<QWidget *> m_onlyForOne;
    QTimer m_trustSettles; // a run of key presses is one change
};

} // namespace mos
