#include "text/secrets.h"

#include "base/files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <vector>

namespace mos {
namespace {

class Masker
{
public:
    Masker()
    {
        const QJsonObject file = QJsonDocument::fromJson(readResource("secret-rules.json")).object();
        m_mask = file["mask"].toString();
        for (const auto &entry : file["rules"].toArray()) {
            const QJsonObject rule = entry.toObject();
            for (const auto &hint : rule["hints"].toArray())
                m_hints[bucketOf(hint.toString(), 0)].push_back({hint.toString(), m_patterns.size()});
            const QRegularExpression &pattern = m_patterns.emplace_back(rule["pattern"].toString());
            if (!pattern.isValid())
                qFatal("Bad secret rule %s", qPrintable(rule["name"].toString()));
        }
    }

    [[nodiscard]] QString mask(QString text) const
    {
        const std::vector<bool> hinted = hintedRules(text.toLower());
        for (size_t rule = 0; rule < m_patterns.size(); ++rule) {
            if (hinted[rule])
                text = apply(m_patterns[rule], text);
        }
        return text;
    }

private:
    struct Hint
    {
        QString text;
        size_t rule;
    };

    static constexpr size_t bucketCount = 4096;

    // By the first two characters, which every hint has.
    static size_t bucketOf(QStringView text, qsizetype at)
    {
        return ((size_t(text[at].unicode()) * 67) + text[at + 1].unicode()) % bucketCount;
    }

    // One pass over the text finds the few rules that are worth running.
    [[nodiscard]] std::vector<bool> hintedRules(QStringView lowered) const
    {
        std::vector<bool> hinted(m_patterns.size());
        for (qsizetype at = 0; at + 1 < lowered.size(); ++at) {
            for (const Hint &hint : m_hints[bucketOf(lowered, at)]) {
                if (lowered.sliced(at).startsWith(hint.text))
                    hinted[hint.rule] = true;
            }
        }
        return hinted;
    }

    [[nodiscard]] QString apply(const QRegularExpression &pattern, const QString &text) const
    {
        QString masked;
        qsizetype copied = 0;
        for (const QRegularExpressionMatch &match : pattern.globalMatch(text)) {
            if (match.capturedStart(1) < 0)
                continue;
            masked += QStringView(text).sliced(copied, match.capturedStart(1) - copied);
            masked += m_mask;
            copied = match.capturedEnd(1);
        }
        return copied == 0 ? text : masked.append(QStringView(text).sliced(copied));
    }

    QString m_mask;
    std::vector<QRegularExpression> m_patterns;
    std::array<std::vector<Hint>, bucketCount> m_hints;
};

} // namespace

QString maskSecrets(QString text)
{
    static const Masker masker;
    // PCRE matches nothing at all in text with half a surrogate pair, which would let every secret through.
    if (!text.isValidUtf16())
        text = QString::fromUtf8(text.toUtf8());
    return masker.mask(std::move(text));
}

} // namespace mos
