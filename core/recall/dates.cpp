#include "recall/dates.h"

#include "base/clock.h"

#include <QDateTime>

#include <array>
#include <charconv>

namespace mos {
namespace {

constexpr int toldWithinDays = 7; // people tell of a day in the week after it
constexpr int yearsToLookBack = 30;
constexpr int maxCount = 400; // of days, weeks or months ago

std::string_view timeWord(const std::string &word, const Lexicon &language)
{
    const auto found = language.timeWords.find(word);
    return found == language.timeWords.end() ? std::string_view() : found->second;
}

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
    DateFinder(const TokenizedText &sentence, double now, bool looksBack)
        : m_sentence(sentence.text), m_lexicon(*sentence.language), m_now(now), m_looksBack(looksBack)
    {
        for (const Token &token : sentence.tokens) {
            if (token.isInSequence())
                m_words.push_back(&token);
        }
    }

    DateMention find()
    {
        for (int at = 0; at < std::ssize(m_words); ++at) {
            if (!readMonthName(at) && !readIsoDate(at) && !readNamedDay(at))
                readUnit(at);
        }
        for (int at = 0; at < std::ssize(m_words) && m_found.days.byDay.empty(); ++at) {
            // Nothing is remembered from a later year, and "to 2048" is a number.
            if (const int year = yearAt(at);
                year != 0 && year <= today().year() && (m_lexicon.rolesOf(wordAt(at - 1)) & WordRole::Function))
                addSpan({QDate(year, 1, 1), QDate(year, 12, 31)}, {at});
        }
        joinSpans();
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

    // The English word for it, if it has to do with time.
    [[nodiscard]] std::string_view timeWordAt(int at) const { return timeWord(wordAt(at), m_lexicon); }

    [[nodiscard]] int countAt(int at) const
    {
        const std::string_view spelled = timeWordAt(at);
        return std::clamp(numberIn(spelled.empty() ? wordAt(at) : std::string(spelled)), 0, maxCount);
    }

    [[nodiscard]] QDate today() const { return localTime(m_now).date(); }

    [[nodiscard]] bool joinsDates(int at) const { return wordAt(at) == "and" || spansDates(at); }
    [[nodiscard]] bool spansDates(int at) const
    {
        return wordAt(at) == "to" || wordAt(at) == "until" || wordAt(at) == "till" || wordAt(at) == "through";
    }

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

        const auto spanIn = [&](int each) {
            const QDate first(each, month->second, 1);
            const QDate date(each, month->second, day);
            return date.isValid() ? DaySpan{date, date} : DaySpan{first, first.addMonths(1).addDays(-1)};
        };
        const int latest = year != 0 ? year : today().year() - (spanIn(today().year()).first > today() ? 1 : 0);
        addSpan(spanIn(latest), {at, day != 0 ? dayIndex : at, year != 0 ? yearIndex : at});
        for (int each = year != 0 ? year : latest - yearsToLookBack; each <= latest; ++each)
            markCalendarDate(spanIn(each));
        // "December 28 to 30"
        if (const int other = dayAt(at + 3); dayIndex == at + 1 && day != 0 && other > day && joinsDates(at + 2) &&
                                             !m_lexicon.months.contains(wordAt(beside(at + 3, 1)))) {
            const QDate date = spanIn(latest).first.addDays(other - day);
            addSpan({date, date}, {at + 3});
        }
        return true;
    }

    bool readIsoDate(int at)
    {
        const QDate date =
            yearAt(at) == 0
                ? QDate()
                : QDate::fromString(m_sentence.mid(m_words[static_cast<size_t>(at)]->begin, 10), Qt::ISODate);
        if (date.isValid()) {
            addSpan({date, date}, {at, at + 1, at + 2});
            markCalendarDate({date, date});
        }
        return date.isValid();
    }

    bool readNamedDay(int at)
    {
        static constexpr std::array<std::string_view, 7> weekdays = {"monday", "tuesday",  "wednesday", "thursday",
                                                                     "friday", "saturday", "sunday"};
        const std::string_view word = timeWordAt(at);
        const std::string_view before = timeWordAt(at - 1);
        const auto add = [&](int daysAgo, std::initializer_list<int> words) {
            addSpan({today().addDays(-daysAgo), today().addDays(-daysAgo)}, words);
            return true;
        };
        if (word == "yesterday" && (before == "before" && (timeWordAt(at - 2) == "day" || !isEnglish())))
            return add(2, {at - 2, at - 1, at});
        if (before == "before") // which names no day
            return false;
        if (word == "yesterday" || word == "ereyesterday")
            return add(word == "yesterday" ? 1 : 2, {at, timeWordAt(at + 1) == "morning" ? at + 1 : at});
        if (word == "night" && before == "last")
            return add(1, {at - 1, at});
        if (m_looksBack && (word == "today" || (word == "morning" && before == "this")))
            return add(0, {at});
        const auto weekday = std::ranges::find(weekdays, word) - weekdays.begin() + 1;
        // Not in "the Monday meeting".
        const bool isPointedAt = wordAt(at - 1) == "on" || before == "last" || before == "since" || !isEnglish() ||
                                 !m_found.spans.empty() || at + 1 == std::ssize(m_words) ||
                                 wordAt(at - 1) == "between" || wordAt(at - 1) == "from";
        if (weekday > std::ssize(weekdays) || !isPointedAt || !(m_looksBack || before == "last"))
            return false;
        const int daysAgo = static_cast<int>((today().dayOfWeek() - weekday + 6) % 7) + 1;
        const bool endsToday =
            daysAgo == 7 && before != "last" && !m_found.spans.empty(); // "Monday to Friday", on a Friday
        return add(endsToday ? 0 : daysAgo, {at, before == "last" ? at - 1 : at});
    }

    // "Two days ago", "há dois dias", "last week", "semana passada", "the past three days", "this month".
    void readUnit(int at)
    {
        const std::string_view unit = timeWordAt(at);
        if (unit != "hour" && unit != "day" && unit != "week" && unit != "weekend" && unit != "month" &&
            unit != "year" && unit != "time")
            return;
        const int countIndex = wordAt(at - 1) == "of" ? at - 2 : at - 1;
        const int count = countAt(countIndex);
        const auto indexOf = [&](std::string_view word, std::initializer_list<int> places) {
            const auto *found = std::ranges::find(places, word, [&](int place) { return timeWordAt(place); });
            return found == places.end() ? -1 : *found;
        };
        const int ago = indexOf("ago", {at + 1, countIndex - 1, countIndex - 2});
        const int last = indexOf("last", {at - 1, isEnglish() ? at - 1 : at + 1, count > 0 ? countIndex - 1 : at - 1});
        if (unit == "time") {
            m_found.lastSession = m_found.lastSession || (last >= 0 && m_looksBack);
            if (m_found.lastSession)
                useWords({at, last});
        } else if (unit == "hour") {
            const QDate then = localTime(m_now - (3600.0 * std::max(count, 1))).date();
            if (last >= 0 || (ago >= 0 && count > 0))
                addSpan({then, last >= 0 ? today() : then}, {at, count > 0 ? countIndex : at, last, ago});
        } else if (ago >= 0 && count > 0) {
            addSpan(spanOf(unit, count), {at, countIndex, ago});
        } else if (last >= 0 && count > 0) {
            const int days = unit == "day" ? 1 : static_cast<int>(spanOf(unit, 1).first.daysTo(spanOf(unit, 0).first));
            addSpan({today().addDays(-count * days), today()}, {at, countIndex, last});
        } else if (last >= 0 && unit != "day") {
            addSpan(spanOf(unit, 1), {at, last});
        } else if (timeWordAt(at - 1) == "this" && m_looksBack) {
            addSpan(spanOf(unit, unit == "weekend" && today().dayOfWeek() < Qt::Saturday ? 1 : 0), {at});
        }
    }

    // The calendar's day, week, weekend, month or year that lies so many back.
    [[nodiscard]] DaySpan spanOf(std::string_view unit, int back) const
    {
        if (unit == "day")
            return {today().addDays(-back), today().addDays(-back)};
        if (unit == "year")
            return {QDate(today().year() - back, 1, 1), QDate(today().year() - back, 12, 31)};
        if (unit == "month") {
            const QDate first = QDate(today().year(), today().month(), 1).addMonths(-back);
            return {first, first.addMonths(1).addDays(-1)};
        }
        const QDate monday = today().addDays(1 - today().dayOfWeek() - (7 * back));
        return {unit == "week" ? monday : monday.addDays(5), monday.addDays(6)};
    }

    // "Since Monday", "between 3 May and 9 May", "from Monday to Wednesday".
    void joinSpans()
    {
        std::vector<DaySpan> &spans = m_found.spans;
        const auto has = [&](std::initializer_list<std::string_view> words) {
            return std::ranges::any_of(m_words,
                                       [&](const Token *token) { return std::ranges::count(words, token->word) > 0; });
        };
        if (spans.size() == 1 && has({"since"}))
            spans.front().last = std::max(spans.front().last, today());
        else if (spans.size() == 2 && (has({"between"}) || spansDates(m_lastSpanStart - 1) ||
                                       (wordAt(m_lastSpanStart - 1) == "the" && spansDates(m_lastSpanStart - 2))))
            spans = {{std::min(spans[0].first, spans[1].first), std::max(spans[0].last, spans[1].last)}};
        for (const DaySpan &span : spans)
            mark(span, span.first == span.last ? DayFit::Day : DayFit::Period);
    }

    void addSpan(DaySpan span, std::initializer_list<int> words)
    {
        m_found.spans.push_back(span);
        m_lastSpanStart = *words.begin();
        for (const int at : words)
            m_lastSpanStart = at >= 0 ? std::min(m_lastSpanStart, at) : m_lastSpanStart;
        mark(span, DayFit::Period);
        useWords(words);
    }

    void useWords(std::initializer_list<int> words)
    {
        for (const int at : words) {
            if (at >= 0 && at < std::ssize(m_words))
                m_found.wordsUsed.push_back(m_words[static_cast<size_t>(at)]->begin);
        }
    }

    void markCalendarDate(DaySpan span)
    {
        const QDate month(span.first.year(), span.first.month(), 1);
        mark({month, month.addMonths(1).addDays(toldWithinDays - 1)}, DayFit::Period);
        if (span.first == span.last) {
            mark({span.first.addDays(-1), span.first.addDays(toldWithinDays)}, DayFit::Near);
            mark(span, DayFit::Day);
        }
    }

    void mark(DaySpan span, DayFit::Level level)
    {
        const QDate epoch(1970, 1, 1);
        auto &byDay = m_found.days.byDay;
        if (byDay.empty())
            m_found.days.utcOffset = localTime(m_now).offsetFromUtc();
        const auto end = static_cast<size_t>(std::max<qint64>(epoch.daysTo(span.last) + 1, 0));
        byDay.resize(std::max(byDay.size(), end));
        for (auto day = static_cast<size_t>(std::max<qint64>(epoch.daysTo(span.first), 0)); day < end; ++day)
            byDay[day] = std::max(byDay[day], level);
    }

    [[nodiscard]] bool isEnglish() const { return &m_lexicon == &Lexicon::english(); }

    QStringView m_sentence;
    const Lexicon &m_lexicon;
    double m_now;
    bool m_looksBack;
    std::vector<const Token *> m_words;
    DateMention m_found;
    int m_lastSpanStart = 0; // the first of the words that name it
};

} // namespace

bool DateMention::spells(const Token &token) const
{
    return token.isInSequence() && std::ranges::count(wordsUsed, token.begin) > 0;
}

DateMention findDates(const TokenizedText &sentence, double now, bool looksBack)
{
    return DateFinder(sentence, now, looksBack).find();
}

bool namesTime(const Token &token, const Lexicon &language)
{
    const std::string_view word = timeWord(token.word, language);
    return word.ends_with("day") || word.starts_with("week") || word == "month" || word == "year" || word == "ago" ||
           word == "last" || language.months.contains(token.word);
}

bool namesTalk(const Token &token, const Lexicon &language)
{
    const std::string_view word = timeWord(token.word, language);
    return word == "talk" || word == "time";
}

} // namespace mos
