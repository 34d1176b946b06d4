package dbms

import (
	"errors"
	"regexp"
	"strings"
)

var (
	passwordKey = regexp.MustCompile(`(?i)\b(password|passwd|pwd)=`)
	// beforeKey is all that may come before a key: of a URL from its host, or of key=value pairs.
	beforeKey = map[bool]*regexp.Regexp{true: regexp.MustCompile(`^[^?]*\?(.*&)?$`), false: regexp.MustCompile(`(^|\s)$`)}
)

// RefuseStrayPassword refuses an address in which a password, or a part of one,
// would pass for the host, the database or a setting, and so be shown in an error.
func RefuseStrayPassword(address string) error {
	_, rest, isURL := strings.Cut(address, "://")
	if !isURL {
		rest = address
	} else if last := strings.LastIndex(rest, "@"); last >= 0 {
		if strings.ContainsAny(rest[:last], "/?#@") {
			return errors.New("the URL is ambiguous; percent-encode any @ / ? or # in the user, the password or a parameter (@ is %40)")
		}
		rest = rest[last:]
	}
	for _, key := range passwordKey.FindAllStringIndex(rest, -1) {
		if !beforeKey[isURL].MatchString(rest[:key[0]]) {
			return errors.New("password= is inside another part of the URL; put ? before the first parameter and & before the others")
		}
	}
	return nil
}
