package shuffle

import (
	"math"
	"slices"
	"strings"
)

// A Survey describes a shuffle to another process, which can then cut ranges for many such shuffles.
type Survey struct {
	Size int64
	// Landmarks are keys in order, with the same share of Size from each to the next.
	Landmarks []string
	// Groups are the sample that EvenGroups uses.
	Groups []string
}

// Survey returns one with at most n landmarks. Each sender places its own differently, so
// that a few from each of many senders do not all fall on the same quantiles.
func (s *Shuffle) Survey(from Sender, n int) Survey {
	var marks []weighted
	for _, r := range s.runs {
		for _, m := range r.marks {
			marks = append(marks, weighted{m.group, float64(r.size) / float64(len(r.marks))})
		}
	}
	n = min(n, len(marks))
	_, phase := math.Modf(float64(from.Task+1) * math.Phi)
	return Survey{s.Size(), spaced(marks, n, phase), s.sample.sorted()}
}

// Absorb makes EvenGroups answer as if the surveyed records were in s.
func (s *Shuffle) Absorb(survey Survey) {
	for _, group := range survey.Groups {
		s.sample.offer(group)
	}
}

// EvenSurveyed returns at most n ranges that each hold about the same number of the surveyed bytes.
func EvenSurveyed(n int, surveys []Survey) []Range {
	var marks []weighted
	for _, survey := range surveys {
		for _, landmark := range survey.Landmarks {
			marks = append(marks, weighted{landmark, float64(survey.Size) / float64(len(survey.Landmarks))})
		}
	}
	if len(marks) == 0 {
		return Between(nil)
	}
	starts := slices.Compact(spaced(marks, n, 0))
	return Between(starts[1:])
}

// A weighted key stands for some bytes.
type weighted struct {
	key   string
	bytes float64
}

// spaced sorts marks, and picks n keys at equal steps of their bytes, the first after phase of a step.
func spaced(marks []weighted, n int, phase float64) (keys []string) {
	slices.SortFunc(marks, func(a, b weighted) int { return strings.Compare(a.key, b.key) })
	var total, passed float64
	for _, m := range marks {
		total += m.bytes
	}
	for _, m := range marks {
		for passed += m.bytes; len(keys) < n && passed > (float64(len(keys))+phase)*total/float64(n); {
			keys = append(keys, m.key)
		}
	}
	return keys
}
