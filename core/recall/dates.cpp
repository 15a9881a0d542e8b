#include "recall/dates.h"

#include "base/clock.h"

#include <QDateTime>

#include <charconv>

namespace mos {
namespace {

constexpr int toldWithinDays = 7; // people tell of a day in the week after it
constexpr int yearsToLookBack = 30;

// The number that a word starts with, if the rest is at most an ending such as "th".
int numberIn(const std::string &word)
{
    int number = 0;
    const auto [rest, failure] = std::from_chars(word.data(), word.data() + word.size(), number);
    const std::string_view ending(rest);
    const bool ordinal = ending == "st" || ending == "nd" || ending == "rd" || ending == "th";
    return failure == std::errc() && (ending.empty() || ordinal) ? number : 0;
}

class DateFinder
{
public:
    DateFinder(QStringView sentence, const std::vector<Token> &tokens, const Lexicon &lexicon, double now)
        : m_sentence(sentence), m_lexicon(lexicon), m_now(now)
    {
        for (const Token &token : tokens) {
            if (token.kind == Token::Kind::Word)
                m_words.push_back(&token);
        }
    }

    DateMention find()
    {
        for (int at = 0; at < std::ssize(m_words); ++at) {
            if (!readMonthName(at) && !readIsoDate(at))
                readRelative(at);
        }
        for (int at = 0; at < std::ssize(m_words) && m_found.days.byDay.empty(); ++at) {
            // Nothing is remembered from a later year, and "to 2048" is a number.
            if (const int year = yearAt(at);
                year != 0 && year <= now().date().year() && (m_lexicon.rolesOf(wordAt(at - 1)) & WordRole::Function))
                mark(QDate(year, 1, 1), QDate(year, 12, 31), DayFit::Period, {at});
        }
        return std::move(m_found);
    }

private:
    [[nodiscard]] const std::string &wordAt(int at) const
    {
        static const std::string none;
        return at >= 0 && at < std::ssize(m_words) ? m_words[static_cast<size_t>(at)]->word : none;
    }

    [[nodiscard]] int yearAt(int at) const
    {
        const int number = numberIn(wordAt(at));
        return number >= 1990 && number <= 2100 ? number : 0;
    }

    [[nodiscard]] int dayAt(int at) const
    {
        const int number = numberIn(wordAt(at));
        return number >= 1 && number <= 31 ? number : 0;
    }

    // The next word in a direction, past an "of" or "de".
    [[nodiscard]] int beside(int at, int step) const
    {
        return at + (wordAt(at + step) == "of" || wordAt(at + step) == "de" ? 2 * step : step);
    }

    [[nodiscard]] QDateTime now() const { return localTime(m_now); }

    bool readMonthName(int at)
    {
        const auto month = m_lexicon.months.find(wordAt(at));
        if (month == m_lexicon.months.end())
            return false;
        const int dayIndex = dayAt(beside(at, -1)) != 0 ? beside(at, -1) : at + 1;
        const int day = dayAt(dayIndex);
        const int yearIndex = beside(day != 0 && dayIndex > at ? dayIndex : at, 1);
        const int year = yearAt(yearIndex);
        // "May I", "to march" and "ask Jan" are no dates.
        const bool ambiguous = wordAt(at).size() <= 3 || wordAt(at) == "march";
        const bool capitalised = m_sentence[m_words[static_cast<size_t>(at)]->begin].isUpper();
        if (day == 0 && year == 0 && ambiguous && wordAt(at - 1) != "in" && !(capitalised && wordAt(at - 1) == "of"))
            return false;

        const int lastYear = year != 0 ? year : now().date().year();
        for (int each = year != 0 ? year : lastYear - yearsToLookBack; each <= lastYear; ++each)
            markDate(each, month->second, day, {at, day != 0 ? dayIndex : at, year != 0 ? yearIndex : at});
        return true;
    }

    bool readIsoDate(int at)
    {
        const QDate date =
            yearAt(at) == 0
                ? QDate()
                : QDate::fromString(m_sentence.mid(m_words[static_cast<size_t>(at)]->begin, 10), Qt::ISODate);
        if (date.isValid())
            markDate(date.year(), date.month(), date.day(), {at, at + 1, at + 2});
        return date.isValid();
    }

    void readRelative(int at)
    {
        if (wordAt(at) == "yesterday") {
            mark(now().date().addDays(-1), now().date().addDays(-1), DayFit::Day, {at});
        } else if (wordAt(at) == "last" && wordAt(at + 1) == "week") {
            const QDate monday = now().date().addDays(1 - now().date().dayOfWeek());
            mark(monday.addDays(-7), monday, DayFit::Period, {at, at + 1});
        } else if (wordAt(at) == "last" && wordAt(at + 1) == "month") {
            const QDate then = now().date().addMonths(-1);
            markDate(then.year(), then.month(), 0, {at, at + 1});
        }
    }

    void markDate(int year, int month, int day, std::initializer_list<int> words)
    {
        const QDate first(year, month, 1);
        mark(first, first.addMonths(1).addDays(toldWithinDays - 1), DayFit::Period, words);
        if (const QDate date(year, month, day); date.isValid())
            mark(date.addDays(-1), date.addDays(toldWithinDays), DayFit::Day, words);
    }

    void mark(QDate first, QDate last, DayFit::Level level, std::initializer_list<int> words)
    {
        const QDate epoch(1970, 1, 1);
        auto &byDay = m_found.days.byDay;
        if (byDay.empty())
            m_found.days.utcOffset = now().offsetFromUtc();
        const auto end = static_cast<size_t>(std::max<qint64>(epoch.daysTo(last) + 1, 0));
        byDay.resize(std::max(byDay.size(), end));
        for (auto day = static_cast<size_t>(std::max<qint64>(epoch.daysTo(first), 0)); day < end; ++day)
            byDay[day] = std::max(byDay[day], level);
        for (const int at : words) {
            if (at < std::ssize(m_words))
                m_found.wordsUsed.push_back(m_words[static_cast<size_t>(at)]->begin);
        }
    }

    QStringView m_sentence;
    const Lexicon &m_lexicon;
    double m_now;
    std::vector<const Token *> m_words;
    DateMention m_found;
};

} // namespace

DateMention findDates(QStringView sentence, const std::vector<Token> &tokens, const Lexicon &lexicon, double now)
{
    return DateFinder(sentence, tokens, lexicon, now).find();
}

} // namespace mos
