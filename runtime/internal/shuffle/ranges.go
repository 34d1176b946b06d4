package shuffle

import "slices"

// A Range is the keys from From up to but not including To. An empty To has no end.
// Ranges are cut between groups, never inside one.
type Range struct{ From, To string }

// Between returns the ranges that sorted cuts divide all keys into.
func Between(cuts []string) []Range {
	ranges := make([]Range, len(cuts)+1)
	for i, cut := range cuts {
		ranges[i].To, ranges[i+1].From = cut, cut
	}
	return ranges
}

// EvenBytes returns at most n ranges that each hold about the same number of bytes of the shuffles.
func EvenBytes(n int, shuffles ...*Shuffle) []Range {
	const samplesPerRange = 128
	var size int64
	for _, s := range shuffles {
		size += s.Size()
	}
	step := max(size/int64(n*samplesPerRange), 1)

	// One mark for every step of bytes, counted across runs so that each run offers other quantiles.
	var groups []string
	var passed int64
	for _, s := range shuffles {
		for _, r := range s.runs {
			for _, m := range r.marks {
				if passed+m.offset >= int64(len(groups))*step {
					groups = append(groups, m.group)
				}
			}
			passed += r.size
		}
	}
	if len(groups) == 0 {
		return Between(nil)
	}
	slices.Sort(groups)
	cuts := slices.Compact(quantiles(groups, n))
	if len(cuts) > 0 && cuts[0] == groups[0] {
		cuts = cuts[1:]
	}
	return Between(cuts)
}

// EvenGroups returns exactly n ranges that each hold about the same number of
// groups. They depend on which groups there are, and on nothing else.
func (s *Shuffle) EvenGroups(n int) []Range {
	groups := s.sample.sorted()
	if len(groups) == 0 {
		return make([]Range, n)
	}
	return Between(quantiles(groups, n))
}

// quantiles returns the n-1 values that cut sorted into equal parts.
func quantiles(sorted []string, n int) []string {
	cuts := make([]string, n-1)
	for i := range cuts {
		cuts[i] = sorted[(i+1)*len(sorted)/n]
	}
	return cuts
}

// SeekCost returns about how many bytes a merge reads before it reaches its range.
func (s *Shuffle) SeekCost() (bytes int64) {
	for _, r := range s.runs {
		bytes += r.size / int64(len(r.marks)+1)
	}
	return bytes
}
