package row

import (
	"errors"
	"strings"
	"time"
)

var errDayOrMonth = errors.New("may have the day or the month first; give the field a tag such as layout:\"2/1/2006\" or layout:\"1/2/2006\"")

// respell rewrites a time that people would read in just one way as ISO 8601.
// Checking the result is left to the parser of that.
func respell(s string) (string, error) {
	if len(s) > 80 {
		return "", nil
	}
	if len(s) >= 15 && s[8] == 'T' && leadingDigits(s) == 8 && leadingDigits(s[9:]) == 6 { // 20060102T150405
		s = s[:11] + ":" + s[11:13] + ":" + s[13:]
	}
	colon := strings.IndexByte(s, ':')
	if colon < 0 {
		return respellDate(s)
	}
	dateText := strings.TrimRight(s[:colon], "0123456789")
	date, err := respellDate(strings.TrimRight(dateText, "Tt"))
	return date + "T" + respellClock(s[len(dateText):]), err
}

func respellDate(s string) (string, error) {
	parts := strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(" -/.,", r) })
	if len(parts) == 4 && isWeekday(parts[0]) {
		parts = parts[1:]
	}
	if len(parts) == 1 && len(parts[0]) == len("20060102") {
		parts = []string{parts[0][:4], parts[0][4:6], parts[0][6:]}
	}
	if len(parts) != 3 || s[0] == '-' {
		return "", nil
	}
	year, month, day := parts[2], parts[1], parts[0]
	switch {
	case monthNumber(parts[0]) != "":
		month, day = day, month
	case len(parts[0]) == 4:
		year, day = day, year
	case monthNumber(month) != "" || strings.Count(s, ".") >= 2: // nobody puts the month first between points
	case twoDigits(month) > "12":
		month, day = day, month
	case twoDigits(day) <= "12" && twoDigits(day) != twoDigits(month) && len(year) == 4:
		return "", errDayOrMonth
	}
	if number := monthNumber(month); number != "" {
		month = number
	}
	if len(year) != 4 || len(month) > 2 || len(day) > 2 {
		return "", nil
	}
	return year + "-" + twoDigits(month) + "-" + twoDigits(day), nil
}

func twoDigits(s string) string {
	if len(s) == 1 {
		return "0" + s
	}
	return s
}

// abbreviates reports whether s is an English name, or at least three letters from its start.
func abbreviates(s, name string) bool {
	return len(s) >= 3 && len(s) <= len(name) && strings.EqualFold(s, name[:len(s)])
}

func isWeekday(s string) bool {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if abbreviates(s, day.String()) {
			return true
		}
	}
	return false
}

func monthNumber(s string) string {
	for month := time.January; month <= time.December && s[0] > '9'; month++ {
		if abbreviates(s, month.String()) {
			return twoDigitsOf(uint64(month))
		}
	}
	return ""
}

func twoDigitsOf(n uint64) string { return string([]byte{'0' + byte(n/10), '0' + byte(n%10)}) }

// respellClock rewrites 3:04 pm, or 15:04:05,123 +0100 CET.
func respellClock(s string) string {
	zone := strings.TrimLeft(s, "0123456789:.,")
	hour, rest, _ := strings.Cut(s[:len(s)-len(zone)], ":")
	if len(rest) == 2 {
		rest += ":00"
	}
	zone = strings.ToUpper(strings.TrimSpace(zone))
	if strings.HasPrefix(zone, "AM") || strings.HasPrefix(zone, "PM") {
		n, ok := digits(hour)
		if !ok || n == 0 || n > 12 {
			return ""
		}
		if n %= 12; zone[0] == 'P' {
			n += 12
		}
		hour, zone = twoDigitsOf(n), strings.TrimSpace(zone[2:])
	}
	switch offset := strings.TrimPrefix(strings.TrimPrefix(zone, "UTC"), "GMT"); {
	case offset == "" && zone != "":
		zone = "Z"
	case strings.HasPrefix(offset, "+") || strings.HasPrefix(offset, "-"):
		zone, _, _ = strings.Cut(offset, " ") // a name after an offset adds nothing
	}
	return twoDigits(hour) + ":" + strings.Replace(rest, ",", ".", 1) + zone
}
