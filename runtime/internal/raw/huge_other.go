//go:build !linux

package raw

// PreferHugePages does nothing on this system.
func PreferHugePages[T any]([]T) {}
