package shuffle

import (
	"cmp"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// A sample keeps the groups with the lowest hashes. That is a fair sample, and
// the same one in whatever order and by however many workers it is taken.
type sample struct {
	size   int
	hashes map[string]uint32
	// Once full, no group with a hash over the ceiling can be in the sample.
	full    bool
	ceiling uint32
}

func (s *sample) offer(group string) {
	hash := crc32.ChecksumIEEE(raw.Bytes(group)) * 0x9E3779B1
	if s.full && hash > s.ceiling {
		return
	}
	if _, ok := s.hashes[group]; ok {
		return
	}
	if s.hashes == nil {
		s.hashes = map[string]uint32{}
	}
	s.hashes[strings.Clone(group)] = hash
	if len(s.hashes) >= 2*s.size {
		s.prune()
	}
}

func (s *sample) absorb(other *sample) {
	for group := range other.hashes {
		s.offer(group)
	}
}

func (s *sample) prune() {
	if len(s.hashes) <= s.size {
		return
	}
	groups := slices.SortedFunc(maps.Keys(s.hashes), func(a, b string) int {
		return cmp.Or(cmp.Compare(s.hashes[a], s.hashes[b]), strings.Compare(a, b))
	})
	for _, group := range groups[s.size:] {
		delete(s.hashes, group)
	}
	s.full, s.ceiling = true, s.hashes[groups[s.size-1]]
}

func (s *sample) sorted() []string {
	s.prune()
	return slices.Sorted(maps.Keys(s.hashes))
}
