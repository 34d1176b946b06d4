package dbms

import "time"

// A TimeFormat is how a system is sent a time: as RFC 3339, but for these.
type TimeFormat struct {
	Padded bool   // to nine digits after the seconds, so that it sorts
	Zone   string // what stands for UTC
}

// Format returns a time that is in UTC and has been fitted to a column.
func (f TimeFormat) Format(t time.Time) string {
	text := t.AppendFormat(make([]byte, 0, 32), time.RFC3339Nano) // the one layout with a fast path
	text = text[:len(text)-len("Z")]
	if f.Padded {
		text = append(text, ".000000000"[len(text)-len(time.DateTime):]...)
	}
	return string(append(text, f.Zone...))
}
