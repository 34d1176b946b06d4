package dbms

import (
	"errors"
	"strings"
)

// RefuseSplitPassword refuses a URL in which punctuation may have cut the
// password in two. A part of it would pass for the host or the database, and be shown.
func RefuseSplitPassword(url string) error {
	_, rest, isURL := strings.Cut(url, "://")
	last := strings.LastIndex(rest, "@")
	if !isURL || last < 0 {
		return nil
	}
	if strings.ContainsAny(rest[:last], "/?#@") {
		return errors.New("the URL is ambiguous; percent-encode any @ / ? or # in the user, the password or a parameter (@ is %40)")
	}
	return nil
}
