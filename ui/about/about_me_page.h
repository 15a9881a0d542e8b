#pragma once

#include "models/about_me.h"
#include "ui/common/page.h"

class QComboBox;
class QPlainTextEdit;
class QTabBar;

namespace mos {

class Label;
class LineList;
class Meter;
class SuggestionList;

// What the agents are told about the owner and about each project.
class AboutMePage : public Page
{
    Q_OBJECT

public:
    explicit AboutMePage(Backend &backend);

protected:
    void refresh() override;

private:
    QWidget *makeOpeningPane();
    [[nodiscard]] AboutMe::Subject subject() const;
    void addLine();

    Backend &m_backend;
    QTabBar *m_tabs;
    QComboBox *m_profile;
    QComboBox *m_project;
    QComboBox *m_agent;
    LineList *m_lines;
    SuggestionList *m_suggestions;
    Label *m_budget;
    Meter *m_meter;
    QPlainTextEdit *m_opening;
    LatestOnly m_latest;
};

} // namespace mos
