#pragma once

#include "ui/common/theme.h"

#include <QLabel>

namespace mos {

// A label that is always plain text, since it may show what was stored, in one of the window's few styles.
class Label : public QLabel
{
    Q_OBJECT

public:
    enum class Style { Body, Muted, Heading, Title };

    explicit Label(Style style, const QString &text = {}, QWidget *parent = nullptr);

    void setTone(std::optional<theme::Tone> tone);

    // Chainable, for labels that are made in place.
    Label *wrapped();
    Label *selectable();
    Label *elided(); // takes the width that it is given, and ends in … if that is too little

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    std::optional<theme::Tone> m_tone;
    bool m_elided = false;
};

} // namespace mos
